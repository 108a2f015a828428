"""Making an assignment.

For the student s1, `picks` and `allocate` choose the cards and draw a variant of each that nobody
else has. `printed` hides what would give a key away (`earlier_keys`). `sheet` sets
the page from `blocks`, with the `keyless` data for the terminal, and `handout` writes the folder.
"""
