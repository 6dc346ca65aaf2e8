"""`aoc-helpers lab`: the reader's own copy of the book, in a JupyterLab that keeps their work."""
