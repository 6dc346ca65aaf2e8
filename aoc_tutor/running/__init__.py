"""Running a stranger's code on one puzzle, and reading what it prints.

A command (`process`), pasted source (`pasted`) and a function (`function`) each offer `Feed`s,
and each feed turns a puzzle into a `Run`. `reading` finds the answers in a few such runs.
"""
