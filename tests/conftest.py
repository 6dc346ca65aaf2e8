import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from aoc_tutor.cli import main

CASES = Path(__file__).parents[2] / "shared" / "cases"


def pytest_collection_modifyitems(items):
    """The longest modules first, so that the workers end together. The site's is the longest."""
    items.sort(
        key=lambda item: (item.path.name != "test_site.py", item.path.parent.name != "browser")
    )


@pytest.fixture
def cases():
    if not CASES.is_dir():
        pytest.skip("../shared/cases is absent: Advent of Code's inputs are not in the repository")
    return CASES


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, with some text or bytes on standard input."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
