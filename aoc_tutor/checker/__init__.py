"""Finds the mistake in a reader's solution.

`judgement.judge` is the place to start: it tries a solution on the ladder (`check`), shrinks a
failure, and words the report. `clinic` and `command` are its faces in a notebook and a terminal.
`programs/` runs the reader's code. Only `bingo/` and `warehouse/` know a puzzle: each is a `Suite`.
"""
