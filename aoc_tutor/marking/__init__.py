"""`submissions` finds the students, `marks` runs `marker` on their work, and `table` shows it."""
