"""Everything short of pixels works with nothing installed, as it must in a browser."""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import importlib.util
from dataclasses import replace
assert not any(map(importlib.util.find_spec, "matplotlib numpy PIL ipywidgets psutil tqdm".split()))

import sys
sys.platform = "emscripten"  # As in a browser, whose widgets are the page's.
import aoc_helpers.player.widget
sys.platform = "linux"
from aoc_helpers.bingo import playground as calling, replay as game
from aoc_helpers.bingo.examples import SMALL
from aoc_tutor.checker.clinic import Clinic
from aoc_helpers.exercise import Exercise
from aoc_tutor.forms import Form
from aoc_helpers.player.packing import pack
from aoc_tutor.chapters import exercises_by_chapter
from aoc_helpers.warehouse import playground, replay
from aoc_helpers.warehouse.examples import WIDE_TOUR

films = [game.replay(SMALL), replay.replay(WIDE_TOUR, 1), replay.replay(WIDE_TOUR, 2)]
films += [film.inside(2) for film in films]
films += [*calling.playground(SMALL).films, *playground.playground(WIDE_TOUR).films]
form = Form("", lambda text: [game.replay(text)], "", [], "")
films += form.answer({"input": {"text": SMALL, "fields": []}})["films"]
for exercises in exercises_by_chapter().values():
    for exercise in exercises.values():
        exercise = replace(exercise, off_limits=[])
        right, wrong = exercise.check(exercise.solution), exercise.check(lambda *_: "?")
        assert right.text[0] + wrong.text[0] == "✓✗" and (wrong.still or not exercise.draw)
        films += right.films
for clinic in map(Clinic, ["bingo", "warehouse"]):
    name, mistake = next(iter(clinic.mistakes.items()))
    films.append(clinic.film(mistake))
    got = mistake.solve(mistake.puzzle)[mistake.part - 1]
    assert name in clinic.diagnose(mistake.puzzle, mistake.part, got)
assert pack({"films": films}, atlases=False)
print(len(films))
"""


@pytest.mark.slow
def test_films_verdicts_and_diagnoses():
    command = [sys.executable, "-S", "-X", "utf8", "-c", PROGRAM]  # -S hides all that is installed.
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert (result.stderr, result.stdout) == ("", "23\n")
