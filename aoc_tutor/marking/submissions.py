"""Whose files are whose: in a folder for each student, or as a course site's download has them."""

import os
import re
import shutil
from collections import defaultdict
from pathlib import Path
from tempfile import mkdtemp
from zipfile import BadZipFile, ZipFile

from aoc_helpers.lab import CHAPTERS
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable
from aoc_tutor.running.folder import is_inside, worth_copying

MAX_UNZIPPED_BYTES, MAX_ZIPS = 2_000_000_000, 20
CANVAS = re.compile(r"(?i)(?P<name>.+?)(_LATE)?(?P<id>_\d+)(?P<attempt>)_\d{3,}_(?P<file>.+)")
MOODLE = re.compile(r"(?P<name>.+)(?P<id>_\d+)(?P<attempt>)_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(r"(?P<name>.+)(?P<id>)_attempt_(?P<attempt>\d{4}-[\d-]+)_?(?P<file>.*)")

Students = dict[str, list[Path]]  # Each one's folders.


def students_in(path: Path, scratch: Path) -> Students:
    """Loose files and the contents of zips are put into new folders in `scratch`."""
    if not path.exists():
        raise PuzzleError(f"There is no folder {printable(path)}.")
    entries = visible(path if path.is_dir() else unzipped(path, scratch))
    while len(entries) == 1 and entries[0].is_dir() and not label_of(entries[0]):
        inner = visible(entries[0])  # Zipping and unzipping often add a folder round it all.
        if not any(map(label_of, inner)) and (path.is_dir() or not all(map(Path.is_dir, inner))):
            break
        entries = inner
    loose = [entry for entry in entries if is_notebook(entry)]
    from_the_book = [entry for entry in loose if entry.name in CHAPTERS]
    labels = {entry: label for entry in entries if (label := label_of(entry))}
    reader = f"{path.resolve().name}/"
    if loose and reader == "aoc-tutorial/" and not is_shared(entries):
        return {reader: [loose[0].parent]}
    students = downloaded(labels, scratch)
    unlabelled = [entry for entry in entries if entry not in labels]
    students |= {each.name: [each] for each in unlabelled if each.is_dir()}
    if shared := next((p for p in unlabelled if p.is_dir() and is_shared(visible(p))), None):
        raise PuzzleError(f"{printable(shared.name)} is a whole class's download. Mark it alone.")
    is_a_book = loose == from_the_book or len(from_the_book) > len(CHAPTERS) / 2
    if loose and not labels and (is_a_book or len(loose) == 1):
        if not any(is_notebook(file) for each in students.values() for file in files_in(*each)):
            return {reader: [loose[0].parent]}  # They are one reader's own folders.
        students[reader] = [Path(mkdtemp(dir=scratch))]
        for file in filter(Path.is_file, entries):
            shutil.copy(file, students[reader][0])
    elif lost := [p.name for p in unlabelled if p in loose or p.suffix.lower() == ".zip"]:
        raise PuzzleError(
            f"Cannot tell who handed in {printable(', '.join(lost[:3]))}. Put each student's files"
            " in a folder of their own, or keep the names that Canvas, Blackboard or Moodle gave."
        )
    return dict(sorted(students.items()))


def label_of(entry: Path) -> re.Match[str] | None:
    sites = [MOODLE] if entry.is_dir() else [MOODLE, BLACKBOARD, CANVAS]
    return next(filter(None, (site.fullmatch(entry.name) for site in sites)), None)


def is_shared(entries: list[Path]) -> bool:
    return len({label.group("name", "id") for label in map(label_of, entries) if label}) > 1


def downloaded(labels: dict[Path, re.Match[str]], scratch: Path) -> Students:
    """Each file gets its own name back, so that a notebook can import the module beside it."""
    titled = [label["name"] for label in labels.values() if label.re is BLACKBOARD]
    title = "".join(os.path.commonprefix(titled).rpartition("_")[:2])  # The assignment's.
    students: Students = defaultdict(list)
    for entry, label in labels.items():
        student, folder = label["name"].removeprefix(title) + label["id"], entry
        if not entry.is_dir():
            folder = scratch / f"{student}_{label['attempt']}"
            folder.mkdir(exist_ok=True)
            target = folder / label["file"]
            shutil.copy(entry, folder / entry.name if target.exists() else target)
        if folder not in students[student]:
            students[student].append(folder)
    return dict(students)


def with_zips_opened(folders: list[Path], scratch: Path) -> tuple[list[Path], list[str]]:
    """Those folders, and one more for each zip in them. Then, what could not be opened."""
    folders, troubles = list(folders), []
    for folder in folders:
        for file in [file for file in files_in(folder) if file.suffix.lower() == ".zip"]:
            if len(folders) > MAX_ZIPS:
                return folders, [f"Only the first {MAX_ZIPS} zips were opened."]
            try:
                folders.append(unzipped(file, scratch))
            except PuzzleError as error:
                troubles.append(str(error))
    return folders, troubles


def unzipped(file: Path, scratch: Path) -> Path:
    """zipfile makes no links, and lets no name climb out."""
    try:
        with ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise BadZipFile(f"it holds over {MAX_UNZIPPED_BYTES // 10**9} GB")
            archive.extractall(folder := mkdtemp(dir=scratch))
    except Exception as error:  # Each kind of damage and of compression has its own.
        raise PuzzleError(f"Cannot unzip {printable(file.name)}: {printable(error)}.") from None
    return Path(folder)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "__")) or name in ("aoc_helpers", "aoc_tutor", "aoc-backups")


def visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_hidden(path.name))


def files_in(folder: Path) -> list[Path]:
    """Less checkpoints, environments, copies of our packages, and links to other people's."""
    return sorted(
        path
        for path in worth_copying(folder)
        if os.path.isfile(path) and is_inside(path, folder)
        if not any(map(is_hidden, path.relative_to(folder).parts))
    )


def is_notebook(file: Path) -> bool:
    """A browser may save one as .ipynb.json, or .ipynb.txt."""
    return bool(re.search(r"(?i)\.ipynb(\.json|\.txt)?$", file.name)) and file.is_file()
