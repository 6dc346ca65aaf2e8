"""A film as an animation to share."""

import io

from PIL import Image

from aoc_helpers.markup import progress
from aoc_helpers.player.drawing import WIDTH
from aoc_helpers.player.film import Film
from aoc_helpers.player.tiles import BLUE, GREY, PAPER

MAX_FRAMES, BAR = 120, 8


def gif(film: Film, ending: str) -> bytes:
    """Evenly spaced frames above a bar that shows how far they are. The last says `ending`."""
    gaps = max(1, min(film.last, MAX_FRAMES - 1))
    numbers = sorted({n * film.last // gaps for n in range(gaps + 1)})
    *stills, last = film.stills(numbers, magnify=False)
    if ending:
        last = last._replace(caption=ending.replace("\n", "   "), notes=[last.caption, *film.notes])
    images = [still.image(density=1, width=WIDTH) for still in progress("Drawing", [*stills, last])]
    height, frames = max(image.height for image in images) + BAR, []
    for number, image in zip(numbers, images, strict=True):
        frame = Image.new("RGB", (WIDTH, height), PAPER)
        frame.paste(image)
        frame.paste(GREY, (0, height - BAR, WIDTH, height))
        frame.paste(BLUE, (0, height - BAR, WIDTH * number // max(1, film.last), height))
        frames.append(frame.quantize(method=Image.Quantize.FASTOCTREE))
    durations = [600 if len(frames) <= 40 else 150] * (len(frames) - 1) + [3000]
    out, options = io.BytesIO(), {"duration": durations, "loop": 0, "optimize": False}
    frames[0].save(out, "gif", save_all=True, append_images=frames[1:], **options)
    return out.getvalue()
