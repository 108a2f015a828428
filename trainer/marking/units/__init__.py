"""Answers with units.

For the key 0.025 with `unit: kg`, and the response `m = 25 g`:

1. `quantity` splits the response into `m = 25` and the unit `g`.
2. `grammar` reads that unit, and `definitions` finds that it is a thousandth of a kilogram.
3. `conversion` makes the key 25, in the unit that was typed, and has the number marked as usual.
"""
