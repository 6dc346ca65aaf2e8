"""A reader's work is carried into today's edition, and from there into the next."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from aoc_helpers import lab
from aoc_helpers.lab import BOOK, book, copies, source_of
from aoc_helpers.lab.update import HEADING, NAMES, chapter_of, updated, with_new_imports
from aoc_helpers.player import saves
from aoc_helpers.warehouse import examples
from tests.releases import worked as reader
from tests.releases.worked import WIDE, cell, index_of, release, released, worked
from tools.refresh import stamp

VERSIONS = pytest.mark.parametrize("version", [1, 2, 3])
RELEASED = [(version, name) for version in (1, 2, 3) for name in release(version)]


def sources(notebook):
    return [source_of(each) for each in notebook["cells"]]


def run(cells):
    names = {"__name__": "__main__"}
    for each in cells:
        if each["cell_type"] == "code":
            exec(source_of(each), names)
    return names


def test_an_untouched_copy_is_known_by_its_content_and_becomes_the_book():
    for version, name in RELEASED:
        old = released(version, name)
        assert chapter_of(old) == chapter_of({"cells": old["cells"]}) == name
        assert updated(old)["cells"] == book(name)["cells"]


def test_a_notebook_that_only_borrows_a_cell_or_two_is_left_alone():
    own = {"cells": [*released(3, WIDE)["cells"][1:4], cell("mine")], "metadata": {}}
    assert chapter_of(own) is None and updated(own) is own


def test_every_name_that_a_release_imported_is_still_found():
    code = [each["source"] for v, name in RELEASED for each in released(v, name)["cells"]]
    lost = []
    for line in set(re.findall(r"(?m)^from aoc\S+ import (?:\([^)]*\)|.*)", "\n".join(code))):
        try:
            exec(with_new_imports(line), {})
        except ImportError as error:
            lost.append(str(error))
    assert not lost, "Add these to `moves` or `gone` in aoc_helpers/lab/released.json"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "    from aoc_helpers.warehouse import draw as d, examples  # Mine.",
            "    from aoc_tutor.chapters import draw as d\n"
            "    from aoc_helpers.warehouse import examples  # Mine.",
        ),
        ("from aoc_helpers.lesson import forms", "from aoc_tutor import forms"),
        ("from aoc_helpers.lesson.forms import *", "from aoc_tutor.forms import *"),
        ("import aoc_helpers.lesson.forms as forms", "import aoc_tutor.forms as forms"),
        ("from aoc_helpers.bingo import (solve,\n generate)",) * 2,
    ],
)
def test_only_imports_that_have_moved_are_rewritten(old, new):
    assert with_new_imports(old) == new


@VERSIONS
def test_the_work_is_in_its_place_and_runs(version, capsys):
    old = worked(version)
    new = updated(old)
    assert old == worked(version) and updated(new) is new
    nbformat.validate(new)
    at = index_of(new, "both_halves(grid, ahead)")
    assert sources(new)[at + 1] == reader.NOTE and index_of(new, reader.HELPER) < at
    assert sum("def my_search" in source for source in sources(new)) == 1
    assert index_of(new, reader.STRAY_NOTE) > at
    carried = [c for c in new["cells"] if c["id"] == "set-up" or c not in book(WIDE)["cells"]]
    names = run(carried)
    assert "Right" in eval(sources(new)[at].splitlines()[-1], names).text
    assert "My fork scores" in capsys.readouterr().out


def test_every_answer_of_every_release_goes_into_its_exercise():
    for version, name in RELEASED:
        old = released(version, name)
        stubs = [
            each for each in old["cells"] if re.search(r"(?s)^def .*\.check\(", each["source"])
        ]
        stubs = [each for each in stubs if "trims_too_much" not in each["source"]]
        for each in stubs:
            each["source"] = each["source"].replace("):\n", "):\n    oops (\n", 1)
        new = {each["id"]: source_of(each) for each in updated(old)["cells"]}
        changed = [each for each in book(name)["cells"] if "oops (" in new[each["id"]]]
        assert len(changed) == len(stubs), (version, name)


@pytest.fixture
def edition(tmp_path, monkeypatch):
    """Publishes a book with those cells, by their ids, and gives a copy of it."""
    monkeypatch.setattr(lab, "BOOK", tmp_path)

    def publish(**cells):
        notebook = nbformat.v4.new_notebook()
        notebook.cells = [nbformat.v4.new_code_cell(text, id=id) for id, text in cells.items()]
        stamp(notebook, tmp_path / WIDE)
        nbformat.write(notebook, tmp_path / WIDE)
        return book(WIDE)

    return publish


def test_two_later_editions_with_names_that_clash(edition, capsys):
    stub = "def double(n):\n    ...\n\nchapter.check(double)"
    start = "class chapter:\n    check = callable"
    first = edition(start=start, data="from math import e\nsize = 2\nsize", double=stub, gone="0")
    first["cells"][2]["source"] = stub.replace("...", "return n * size")
    first["cells"].insert(3, cell("from math import *\npi = 'tasty'\nprint(pi, int(double(e)))"))
    first["cells"].append(cell("print(pi, size, floor(1.5))"))
    start += "\nfrom math import pi\nsize = 10"
    for rewording in "", "# Reworded.":
        edition(start=start + rewording, double=stub, use="print(round(pi), size)")
        first = updated(first)
        names = run(first["cells"])
        assert capsys.readouterr().out == "tasty 5\n3 10\ntasty 2 1\n"
        assert round(names["pi"]) == 3 and sources(first).count(HEADING) == 1
        assert [each["id"] for each in first["cells"]].count("double") == 1
        assert sum(source.startswith(NAMES) for source in sources(first)) <= 5


def test_an_answer_and_an_own_cell_can_be_run_again_though_the_book_takes_their_names(edition):
    stub = "def f():\n    ...\nprint or e.check(f)"
    old = edition(a="from math import floor", f=stub)
    old["cells"][1]["source"] = stub.replace("...", "return bfs()")
    old["cells"][1:1] = [cell("def bfs():\n    return 'mine'"), cell("floor(1.5)")]
    edition(a="pass", f=stub, b="def bfs(start):\n    return start\nfloor = bfs('.')")
    names = run(updated(old)["cells"])
    assert names["f"]() == "mine" and names["floor"](1.5) == 1


def test_a_changed_cell_follows_the_books_and_the_last_answer_still_counts(edition):
    stub = "def f():\n    ...\nprint or e.check(f)"
    old = edition(a="x = 1", f=stub)
    old["cells"][0]["source"] = "x = 2"
    old["cells"][1]["source"] = stub.replace("...", "return x")
    old["cells"].insert(0, cell("def f():\n    return 'a draft'"))
    edition(a="x = 1  # One.", f=stub)
    new = updated(old)
    assert sources(new)[:2] == ["x = 1  # One.", "x = 2"] and run(new["cells"])["f"]() == 2


def files_in(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


@VERSIONS
def test_lab_keeps_the_original_and_a_second_run_changes_nothing(cli, version):
    original = json.dumps(worked(version)).encode()
    Path("mine.ipynb").write_bytes(original)
    Path(".ipynb_checkpoints").mkdir()
    Path(".ipynb_checkpoints/mine-checkpoint.ipynb").write_bytes(original)
    assert "Updated mine.ipynb" in cli("lab", ".", "--copy-only").out
    assert not files_in(".ipynb_checkpoints")  # It has the input hidden in it too.
    assert Path("aoc-backups/1/mine-checkpoint.ipynb").read_bytes() == original
    assert Path("aoc-backups/1/mine.ipynb").read_bytes() == original
    assert Path(WIDE).read_bytes() == (BOOK / WIDE).read_bytes()
    assert (
        b"widgets"
        not in json.dumps(json.loads(Path("mine.ipynb").read_bytes())["metadata"]).encode()
    )
    typed = {file.stem: saves.load(file) for file in Path("aoc-saves/mine").glob("*.json")}
    assert len(typed) == {1: 0, 2: 2, 3: 3}[version]
    if typed:
        assert typed["warehouse"]["text"] == examples.TOUR
        assert typed["heap"]["text"] == examples.DIAMOND
    before = files_in(".")
    assert "Updated" not in cli("lab", ".", "--copy-only").out and files_in(".") == before

    Path("mine.ipynb").write_bytes(original + b"\n")
    cli("lab", ".", "--copy-only")
    assert Path("aoc-backups/1/mine.ipynb").read_bytes() == original
    assert Path("aoc-backups/2/mine.ipynb").read_bytes() == original + b"\n"


def test_an_update_that_is_interrupted_at_any_write_loses_nothing(tmp_path, monkeypatch):
    original, write, results = json.dumps(worked(3)).encode(), Path.write_bytes, []

    def write_some(file, content):
        nonlocal left
        left -= 1
        write(file, content if left else content[:50])
        if not left:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", write_some)
    for writes in range(1, 6):
        left, copy = writes, tmp_path / str(writes) / WIDE
        copy.parent.mkdir()
        write(copy, original)
        with pytest.raises(KeyboardInterrupt):
            copies.update(copy)
        assert copy.read_bytes() == original == copies.update(copy).read_bytes()
        results.append(sorted(files_in(copy.parent).values()))
    assert all(result == results[0] for result in results)
