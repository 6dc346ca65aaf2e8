"""`aoc-helpers mark`: from a folder of homework to a table.

`submissions` finds the students, `homework` marks them side by side, and `table` shows the marks.
`marker` is what runs inside the sandbox.
"""
