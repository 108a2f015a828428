"""The operations and functions that a deck's formulas can call.

In `mean(randints(3, 1, 6)) + 1`, `draws.randints` gives (2, 6, 3), `statistics.mean` gives 11/3,
and `arithmetic.add` gives 14/3. `calls` finds each function from its row in the table.
"""
