"""Films, and the ways to show them. Knows no puzzle."""
