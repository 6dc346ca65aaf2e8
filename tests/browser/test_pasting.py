"""A solution that is pasted over its whole cell still gets a verdict."""

from playwright.sync_api import expect

SET_UP = """from aoc_tutor.chapters.narrow_boxes import BOXES_MOVED
from aoc_tutor.chapters.text_to_data import NEIGHBOURS"""
PASTED = "def neighbours(c, w):\n    return [c - w, c + w, c - 1, c + 1]\n"
HELPER = "def boxes_moved(*push):\n    return -1\n"


def test_each_new_definition_gets_one_verdict(lab, tab):
    verdicts = {
        f"{PASTED}# no check": "✓",
        f"{PASTED}NEIGHBOURS.check(neighbours)  # last": "✓",
        f"{PASTED}display(NEIGHBOURS.check(neighbours))": "✓",
        "neighbours(9, 4)": "",
        f"{HELPER}{PASTED}# after a helper": "✓",
        f"{HELPER}{PASTED}NEIGHBOURS.check(neighbours)  # with a helper": "✓",
        "def neighbours(c, w):\n    return [c]": "✗",
    }
    lab.run(tab, lab.write(SET_UP, *verdicts))
    for source, signs in verdicts.items():
        cell = lab.cell(tab, source)
        expect(cell).to_contain_text(signs)
        assert "".join(c for c in cell.inner_text() if c in "✓✗") == signs, source
