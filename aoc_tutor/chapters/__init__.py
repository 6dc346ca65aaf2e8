"""A module for each notebook, with its exercises and figures. The rest is what they share."""

from importlib import import_module

from aoc_helpers.exercise import Exercise, exercises_in

MODULES = {
    "01_parsing.ipynb": "text_to_data",
    "02_bingo_counters.ipynb": "counters",
    "03_pushing_boxes.ipynb": "narrow_boxes",
    "04_wide_box_bfs.ipynb": "wide_boxes",
    "05_find_your_bug.ipynb": "debugging",
    "06_what_it_costs.ipynb": "costs",
    "07_take_it_elsewhere.ipynb": "elsewhere",
    "08_your_own_simulation.ipynb": "simulation",
}


def exercises_by_chapter() -> dict[str, dict[str, Exercise]]:
    """For each notebook, its exercises, by the name of the function that each asks for."""
    return {
        notebook: exercises_in(vars(import_module(f"{__name__}.{module}")))
        for notebook, module in MODULES.items()
    }
