"""Charts in the tutorial's palette, labelled on the picture."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from aoc_helpers.player.still import Picture, picture
from aoc_helpers.player.tiles import BLUE, GREEN, GREY, RED

Point = tuple[float, float]


def _axes(title: str, x: str, y: str) -> tuple[Figure, Any]:
    figure = Figure((7.2, 3.3), layout="constrained")
    axes = figure.add_subplot(xlabel=x, ylabel=y, axisbelow=True)
    axes.set_title(title, loc="left", size=11, weight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color=GREY)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    return figure, axes


def growth(
    title: str,
    x: str,
    y: str,
    xs: Sequence[int],
    series: Mapping[str, Sequence[int]],
    log: bool = False,
) -> Picture:
    """A line for each series, the costliest first, named and valued at its end."""
    figure, axes = _axes(title, x, y + " (log scale)" * log)
    for (name, ys), colour, marker in zip(series.items(), (RED, BLUE, GREEN), "so^", strict=False):
        axes.plot(xs, ys, color=colour, marker=marker, markersize=4, clip_on=False)
        axes.annotate(
            f"{name}\n{ys[-1]:,}",
            (xs[-1], ys[-1]),
            (12, 0),
            textcoords="offset points",
            color=colour,
            va="center",
        )
    axes.set(**{"yscale": "log"} if log else {"ylim": (0, None)})
    axes.set_xlim(right=xs[-1])
    axes.yaxis.set_minor_locator(NullLocator())
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ends = "; ".join(f"{name} goes from {ys[0]:,} to {ys[-1]:,}" for name, ys in series.items())
    return picture(
        figure, f"{title}. As {x} go from {xs[0]:,} to {xs[-1]:,}: {ends}.", (xs, series)
    )


def dots(
    title: str, x: str, y: str, points: Sequence[Point], notes: Mapping[str, Point]
) -> Picture:
    """A dot for each point, and arrows to a few of them."""
    figure, axes = _axes(title, x, y)
    axes.plot(*zip(*points, strict=True), "o", color=BLUE, markersize=3)
    middle = (points[0][0] + points[-1][0]) / 2
    for text, point in notes.items():
        offset, side = ((0, 55), "left") if point[0] < middle else ((0, -55), "right")
        axes.annotate(
            text,
            point,
            offset,
            textcoords="offset points",
            ha=side,
            arrowprops={"arrowstyle": "->", "color": RED},
        )
    return picture(figure, f"{title}. {y} against {x}. {'; '.join(notes)}.", points)
