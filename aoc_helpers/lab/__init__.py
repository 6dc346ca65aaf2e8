"""The reader's own copy of the book: `aoc-helpers lab` starts it, and `mark` marks it."""
