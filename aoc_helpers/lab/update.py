"""Carry a reader's work from an older copy of a notebook into today's edition.

A cell is the reader's if its checksum is not one that the book had. An answer goes into its
exercise's cell. Any other cell follows what it followed before, or else goes at the end. The two
notebooks then share their names, so a cell that would find one missing, or taken, gets a cell above
it that repeats the code that used to give it.
"""

import ast
import json
import re
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from symtable import SymbolTable, symtable

from aoc_helpers.lab import CHAPTERS, VIEW, Json, book, checksum_of, source_of
from aoc_helpers.player.still import checksum

# About the releases from before a notebook held its own checksums. Later ones add only moves.
RELEASED = json.loads(Path(__file__).with_name("released.json").read_bytes())
OUR_IMPORT = re.compile(r"(?m)^([ \t]*)from (aoc_[\w.]+) import (\([^)]*\)|[\w, *]*[\w*])")
MAGIC = re.compile(r"(?m)^( *)(%+\w+( -\w ?\d*)* *|![^=].*)")  # Such as `%time ` or `!ls`.
HEADING = "## From your earlier copy\n\nThese cells of yours have no place in the new text."
NAMES = "# Added by the update: it gives these names the meanings that other cells expect."


def chapter_of(notebook: Json) -> str | None:
    """The name of the book's notebook that it is a copy of, whatever its own name."""
    metadata = notebook.get("metadata", {})
    named = metadata.get("chapter") or RELEASED["editions"].get(metadata.get("edition"))
    if named in CHAPTERS:
        return str(named)
    cells = set(map(checksum_of, notebook["cells"]))
    shared = {name: len(cells & set(known.split())) for name, known in RELEASED["cells"].items()}
    best: str = max(shared, key=shared.__getitem__)
    return best if shared[best] >= 5 else None  # Fewer were only borrowed.


def updated(notebook: Json) -> Json:
    """Today's edition, with the reader's work in it. Any other notebook comes back as it is."""
    name, metadata = chapter_of(notebook), notebook.get("metadata", {})
    if name is None or metadata.get("edition") == (new := book(name))["metadata"]["edition"]:
        return notebook
    known = metadata.get("book_cells") or RELEASED["cells"][name]
    merged = Merged(notebook["cells"], new["cells"], set(known.split()))
    kept = {key: value for key, value in metadata.items() if key not in ("widgets", "edition")}
    ours = {"chapter": name, "book_cells": " ".join(merged.ours)}
    return new | {"cells": merged.cells, "metadata": new["metadata"] | kept | ours}


def with_new_imports(source: str) -> str:
    gone = RELEASED["gone"]  # One unused import of these would stop a whole cell.

    def moved(name: str) -> str:
        olds = [old for old in RELEASED["moves"] if f"{name}.".startswith(f"{old}.")]
        return name.replace(max(olds), RELEASED["moves"][max(olds)], 1) if olds else name

    def rewrite(match: re.Match[str]) -> str:
        indent, module, names = match.groups()
        found = re.findall(r"([\w*]+)( as \w+)?", re.sub("#.*", "", names))
        now = [(*moved(f"{module}.{name}").rsplit(".", 1), alias) for name, alias in found]
        lines = [
            f"{indent}{'# Gone: ' if name in gone else ''}from {home} import {name}{alias}"
            for home, name, alias in now
        ]
        return "\n".join(lines) if any(home != module for home, *_ in now) else match[0]

    source = OUR_IMPORT.sub(rewrite, source)
    return re.sub(r"(?<=import )aoc_[\w.]+(?= as )", lambda match: moved(match[0]), source)


@dataclass(eq=False)
class Code:
    """One import, or all the rest of a cell."""

    text: str  # What to repeat, to bind its names again.
    key: object  # The same for code that gives the same values.
    number: int  # Of its cell.
    gives: dict[str, "Code"] = field(default_factory=dict)  # Empty for an import.
    scope: dict[str, "Code"] = field(default_factory=dict)  # What gave each name that it can see.
    reads: set[str] = field(default_factory=set)
    reads_when_called: set[str] = field(default_factory=set)

    def needs(self, names: set[str]) -> list[str]:
        """Those of the names that it can see, and all that their functions read, in cell order."""
        needed = sorted(names & self.scope.keys())
        for name in needed:
            needed += sorted(self.scope[name].reads_when_called & self.scope.keys() - set(needed))
        return sorted(needed, key=lambda name: self.scope[name].number)


def code_of(cell: Json) -> str:
    return source_of(cell) if cell["cell_type"] == "code" else ""


def globals_in(table: SymbolTable) -> set[str]:
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(globals_in, table.get_children()))


def read_code(cell: Json, number: int, scope: dict[str, Code]) -> Code:
    """Also brings the scope up to date."""
    source = code_of(cell)
    code, lines = Code("", source, number, scope=dict(scope)), []
    try:
        python = MAGIC.sub(r"\1", source)
        statements = [(s, symtable(ast.unparse(s), "", "exec")) for s in ast.parse(python).body]
    except (SyntaxError, ValueError, RecursionError):
        statements, code.reads = [], set(re.findall(r"\w+", source))
    for statement, table in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in list(statement.names):
                statement.names, module = [alias], getattr(statement, "module", None) or ""
                name = alias.asname or alias.name.split(".")[0].replace("*", f"*{module}")
                key = module.split(".")[:2], alias.name  # A puzzle offers its modules' names.
                code.gives[name] = code.scope[name] = Code(ast.unparse(statement), key, number)
            continue
        binds = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned()}
        reads = globals_in(table) - (binds if hasattr(statement, "body") else set())
        if isinstance(statement, ast.AugAssign):
            reads |= binds
        code.reads |= {name for name in reads if code.gives.get(name) is not code}
        code.reads_when_called.update(*map(globals_in, table.get_children()))
        code.gives |= dict.fromkeys(binds, code)
        if statement is not statements[-1][0] or not isinstance(statement, ast.Expr):
            lines.append(ast.get_source_segment(python, statement) or "")
    code.text = "\n".join(lines)
    code.reads |= {name for name in scope if name.startswith("*")}
    scope |= code.gives
    return code


class Merged:
    """The new cells, and among them those of the old whose checksums are not `known`."""

    def __init__(self, old: list[Json], new: list[Json], known: set[str]) -> None:
        self.cells: list[Json] = []
        self.ours = list(map(checksum_of, new))
        self.bound: dict[str, object] = {}  # The key of the code that last gave each name.
        self.waiting: dict[Code, Json] = {}  # The reader's cells, until they are placed.
        self.brings: dict[Code, Code] = {}  # The one just above, if that has no place of its own.
        self.exercises = {name: cell for cell in new for name in self.checked_in(cell)}
        following = self.sort(old, new, known | set(self.ours) | {checksum("")})
        theirs = dict(self.waiting)
        answered = {cell["id"] for cell in theirs.values()}
        scope: dict[str, Code] = {}
        for number, cell in enumerate(new):
            code = read_code(cell, number, scope)
            if cell["id"] not in answered:
                self.place(code, cell)
            for code in following[cell["id"]]:
                self.carry(code)
        if self.waiting:
            self.add("markdown", HEADING)
        for code in list(self.waiting):
            self.carry(code)
        self.settle_names(theirs, scope)

    def settle_names(self, theirs: dict[Code, Json], books: dict[str, Code]) -> None:
        """For cells that are run again. In a clash, answers win, and then the book's imports."""
        givers = [(name, code.scope[name]) for code in theirs for name in code.needs(code.reads)]
        wanted = {name: giver for name, giver in [*givers, *books.items()] if not giver.gives}
        for code in theirs:
            if theirs[code]["id"] in self.exercises:
                from_above = code.needs(code.reads_when_called - code.gives.keys())
                wanted |= {name: code.scope[name] for name in from_above}
        self.place(Code("", None, 0, scope=wanted, reads=set(wanted)), None)

    @staticmethod
    def checked_in(cell: Json) -> list[str]:
        return re.findall(r"(?ms)^def (\w+)\((?=.*\.check\(\1\))", code_of(cell))

    def sort(self, old: list[Json], new: list[Json], known: set[str]) -> dict[str, list[Code]]:
        """The reader's code, by the id of the new cell that it follows."""
        ids = {checksum_of(cell): cell["id"] for cell in new}
        ids |= {cell["id"]: cell["id"] for cell in new if not cell["id"].startswith("cell-")}
        following, scope, place, above = defaultdict(list), dict[str, Code](), "", None
        for number, cell in enumerate(deepcopy(old)):
            is_ours = checksum_of(cell) in known
            source = with_new_imports(code_of(cell)) or source_of(cell)
            twin = ids.get(cell.get("id", "")) or ids.get(checksum_of(cell))
            defined = re.findall(r"(?m)^def (\w+)\(", code_of(cell))
            answers = [name for name in defined + self.checked_in(cell) if name in self.exercises]
            cell["id"] = f"yours-{checksum([number, source])}"
            if answers:
                exercise = self.exercises[answers[-1]]
                twin, check = exercise["id"], source_of(exercise).splitlines()[-1]
                source = re.sub(rf"(?m)^[\w.]+\.check\({answers[-1]}\)$", check, source)
                if all(other["id"] != twin for other in self.waiting.values()):
                    cell["id"] = twin
            if twin or (is_ours and source.strip() and not source.startswith(NAMES)):
                place = twin or ""
            cell["source"] = source.splitlines(keepends=True)
            code = read_code(cell, number, scope)
            if not is_ours:
                self.waiting[code] = cell
                following[place].append(code)
                if above:
                    self.brings[code] = above
            above = None if is_ours or place else code
        return following

    def carry(self, code: Code) -> None:
        if cell := self.waiting.pop(code, None):
            if code in self.brings:
                self.carry(self.brings[code])
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(VIEW, None)  # Its widget is gone, so its picture shows.
            self.place(code, cell)

    def place(self, code: Code, cell: Json | None) -> None:
        imported = {name for name, giver in code.gives.items() if giver is not code}
        lines: list[str] = []
        self.supply(code, code.reads - imported, lines)
        self.add_names(lines)
        self.bound |= {name: giver.key for name, giver in code.gives.items()}
        self.cells += [cell] if cell else []

    def supply(self, code: Code, names: set[str], lines: list[str]) -> None:
        """Add the lines that give those names the values that they had for this code."""
        for name in code.needs(names):
            giver = code.scope[name]
            if giver in self.waiting:
                self.add_names(lines)
                self.carry(giver)
            elif self.bound.get(name) != giver.key and name not in self.exercises:
                self.supply(giver, giver.reads, lines)
                lines.append(giver.text)
                given = [name, *(each for each in giver.gives if giver.gives[each] is giver)]
                self.bound |= dict.fromkeys(given, giver.key)

    def add_names(self, lines: list[str]) -> None:
        if lines:
            source = "\n".join([NAMES, *lines])
            self.add("code", source, outputs=[], execution_count=None)
            lines.clear()

    def add(self, kind: str, source: str, **more: object) -> None:
        cell = {"cell_type": kind, "source": source, **more}
        self.cells.append(cell | {"id": f"added-{len(self.cells)}", "metadata": {}})
        self.ours.append(checksum_of(cell))
