"""Finds the mistake in a reader's solution. Knows no puzzle."""
