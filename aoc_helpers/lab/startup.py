"""Each kernel that `lab` starts runs this file, in the notebook's namespace."""

from aoc_helpers.lab.kernel import prepare as _prepare

_prepare(globals())
