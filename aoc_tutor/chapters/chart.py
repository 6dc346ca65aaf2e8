"""Charts in the tutorial's palette, labelled on the picture."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from aoc_helpers.player.still import checksum
from aoc_helpers.player.tiles import BLUE, BROWN, GREEN, GREY, RED, Point

WIDTH, HEIGHT = 720, 330
COLOURS, MARKERS = [RED, GREEN, BROWN, BLUE], "so^D"  # The last series, the cheapest, is blue.
LABEL_HEIGHT = 0.14  # Of a line's two-line label, as a share of the chart's.


class Chart(NamedTuple):
    title: str
    alt: str
    data: object
    plot: Callable[[Any], None]  # Draws on a matplotlib Axes.

    def png(self, width: int = WIDTH, titled: bool = True) -> bytes:
        from aoc_helpers.player.drawing import plot, png

        def paint(figure: Any) -> None:
            axes = figure.add_subplot()
            self.plot(axes)
            if titled:
                axes.set_title(self.title, loc="left", size=11, weight="bold")

        return png(plot(width, HEIGHT, paint))

    def __repr__(self) -> str:
        return f"<Chart {checksum(self.data)}: {self.alt}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        return self.png(), {"width": WIDTH, "alt": self.alt}


def _label_axes(axes: Any, x: str, y: str) -> None:
    axes.set(xlabel=x, ylabel=y, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color=GREY)
    axes.locator_params("x", integer=True, steps=[1, 2, 5, 10])
    axes.minorticks_off()
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:,.0f}")


def _label_ends(axes: Any, series: Mapping[str, Sequence[int]], colours: Sequence[str]) -> None:
    """Each line's name and last value, beside its end, or higher if another label is there."""
    axes.get_ylim()  # Settles the limits, on which the heights depend.
    height = -LABEL_HEIGHT / 2  # So that the lowest clears the axis's numbers.
    for end, name, colour in sorted(
        zip([ys[-1] for ys in series.values()], series, colours, strict=True)
    ):
        beside = (axes.transScale + axes.transLimits).transform((1, end))[1]
        height = max(beside, height + LABEL_HEIGHT)
        style = {"transform": axes.transAxes, "color": colour, "va": "center"}
        axes.text(1.02, height, f"{name}\n{end:,}", **style)


def growth(
    title: str,
    x: str,
    y: str,
    xs: Sequence[int],
    series: Mapping[str, Sequence[int]],
    log: bool = False,
) -> Chart:
    """A line for each of up to four series, the costliest first, named and valued at its end."""
    colours = [*COLOURS[: len(series) - 1], BLUE]

    def plot(axes: Any) -> None:
        for ys, colour, marker in zip(series.values(), colours, MARKERS, strict=False):
            axes.plot(xs, ys, color=colour, marker=marker, markersize=4, clip_on=False)
        if log:
            axes.set_yscale("log")
        else:
            axes.set_ylim(0, None)
        axes.set_xlim(right=xs[-1])
        _label_axes(axes, x, f"{y} (log scale)" if log else y)
        _label_ends(axes, series, colours)

    ends = "; ".join(f"{name} goes from {ys[0]:,} to {ys[-1]:,}" for name, ys in series.items())
    alt = f"{title}. As {x} go from {xs[0]:,} to {xs[-1]:,}: {ends}."
    return Chart(title, alt, (xs, series), plot)


def dots(title: str, x: str, y: str, points: Sequence[Point], notes: Mapping[str, Point]) -> Chart:
    """A dot for each point, and arrows to a few of them."""

    def plot(axes: Any) -> None:
        axes.plot(*zip(*points, strict=True), "o", color=BLUE, markersize=3)
        middle = (points[0][0] + points[-1][0]) / 2
        for text, point in notes.items():
            offset, side = ((0, 70), "left") if point[0] < middle else ((0, -70), "right")
            style = {"textcoords": "offset points", "ha": side, "va": "center"}
            axes.annotate(
                text, point, offset, arrowprops={"arrowstyle": "->", "color": RED}, **style
            )
        _label_axes(axes, x, y)

    return Chart(title, f"{title}. {y} against {x}. {'; '.join(notes)}.", points, plot)
