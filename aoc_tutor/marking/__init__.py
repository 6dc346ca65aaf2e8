"""`aoc-helpers mark`: from a folder of homework to a table.

`homework` finds the students, and marks their work side by side. `notebook` gives one notebook a
new kernel, in which `marker` runs its cells and checks its functions. `table` shows the marks.
"""
