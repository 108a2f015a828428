"""Making an assignment.

For the student s1, `allocate` draws a variant of each card that nobody else has. `paper` hides what
would give a key away, `sheet` sets the page, and `handout` writes the folder.
"""
