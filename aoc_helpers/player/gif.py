"""A film as an animation to share."""

import io

from PIL import Image, ImageDraw
from tqdm import tqdm

from aoc_helpers.player.film import Film
from aoc_helpers.player.still import WIDTH, film_figure, picture
from aoc_helpers.player.tiles import BLUE, GREY, PAPER

MAX_FRAMES, BAR = 120, 8


def gif(film: Film) -> bytes:
    """Evenly spaced steps, first and last included, above a bar that shows how far they are."""
    gaps = max(1, min(film.last, MAX_FRAMES - 1))
    steps = sorted({n * film.last // gaps for n in range(gaps + 1)})
    images = []
    for step in tqdm(steps, "Drawing", unit="frame", leave=False, mininterval=1):
        png = io.BytesIO(picture(film_figure(film, step), "", None).png)
        images.append(Image.open(png).convert("RGB").reduce(2))
    height = max(image.height for image in images) + BAR
    frames = []
    for step, image in zip(steps, images, strict=True):
        frame = Image.new("RGB", (WIDTH, height), PAPER)
        frame.paste(image)
        for share, colour in (1.0, GREY), (step / max(1, film.last), BLUE):
            ImageDraw.Draw(frame).rectangle((0, height - BAR, share * WIDTH, height), colour)
        frames.append(frame)
    pause = 600 if len(frames) <= 40 else 150
    out = io.BytesIO()
    durations = [pause] * (len(frames) - 1) + [2000]
    frames[0].save(out, "gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return out.getvalue()
