"""Charts in the tutorial's palette, labelled on the picture."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from aoc_helpers.player.still import checksum
from aoc_helpers.player.tiles import BLUE, GREEN, GREY, INK, RED, SKY, Point

WIDTH, HEIGHT = 720, 330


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


def growth(
    title: str,
    x: str,
    y: str,
    xs: Sequence[int],
    series: Mapping[str, Sequence[int]],
    log: bool = False,
) -> Chart:
    """A line for each series, the costliest first, named and valued at its end."""

    def plot(axes: Any) -> None:
        colours = (RED, GREEN, BLUE) if len(series) == 3 else (RED, BLUE)
        for (name, ys), colour, marker in zip(series.items(), colours, "so^", strict=False):
            axes.plot(xs, ys, color=colour, marker=marker, markersize=4, clip_on=False)
            style = {"textcoords": "offset points", "color": colour, "va": "center"}
            axes.annotate(f"{name}\n{ys[-1]:,}", (xs[-1], ys[-1]), (12, 0), **style)
        axes.set(**{"yscale": "log"} if log else {"ylim": (0, None)})
        axes.set_xlim(right=xs[-1])
        _label_axes(axes, x, f"{y} (log scale)" if log else y)

    ends = "; ".join(f"{name} goes from {ys[0]:,} to {ys[-1]:,}" for name, ys in series.items())
    alt = f"{title}. As {x} go from {xs[0]:,} to {xs[-1]:,}: {ends}."
    return Chart(title, alt, (xs, series), plot)


def dots(title: str, x: str, y: str, points: Sequence[Point], notes: Mapping[str, Point]) -> Chart:
    """A dot for each point, and arrows to a few of them."""

    def plot(axes: Any) -> None:
        axes.plot(*zip(*points, strict=True), "o", color=BLUE, markersize=3)
        middle = (points[0][0] + points[-1][0]) / 2
        for text, point in notes.items():
            offset, side = ((0, 70), "left") if point[0] < middle else ((-70, 0), "right")
            style = {"textcoords": "offset points", "ha": side, "va": "center"}
            axes.annotate(
                text, point, offset, arrowprops={"arrowstyle": "->", "color": RED}, **style
            )
        _label_axes(axes, x, y)

    return Chart(title, f"{title}. {y} against {x}. {'; '.join(notes)}.", points, plot)


def graphs(titled: Mapping[str, tuple[Mapping[str, Point], Sequence[tuple[str, str]]]]) -> Chart:
    """Graphs side by side, each given as its nodes' positions and its edges. y runs upwards."""

    def plot(axes: Any) -> None:
        left = 0.0
        for title, (nodes, edges) in titled.items():
            xs = [x for x, _ in nodes.values()]
            at = {name: (left + x - min(xs), y) for name, (x, y) in nodes.items()}
            for name, point in at.items():
                ring = {"boxstyle": "circle,pad=0.4", "facecolor": SKY, "edgecolor": BLUE}
                axes.text(*point, name, ha="center", va="center", size=11, bbox=ring)
            for start, end in edges:
                arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 13, "shrinkB": 12}
                axes.annotate("", at[end], at[start], arrowprops=arrow)
            axes.text(left + (max(xs) - min(xs)) / 2, -0.7, title, ha="center", size=10)
            left += max(xs) - min(xs) + 3
        top = max(y for nodes, _ in titled.values() for _, y in nodes.values())
        axes.set(xlim=(-1.5, left - 1.5), ylim=(-0.9, top + 0.4))
        axes.axis("off")

    alt = "; ".join(
        f"{title}: {', '.join(f'{a} pushes {b}' for a, b in edges)}"
        for title, (_, edges) in titled.items()
    )
    return Chart("Who pushes whom", f"Graphs. {alt}.", titled, plot)
