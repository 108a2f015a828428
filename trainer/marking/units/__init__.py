"""Answers with units.

For the key 0.025 with `unit: kg`, and the response `m = 25 g`:

1. `quantity` splits the response into `m = 25` and the unit `g`.
2. `grammar` reads that unit, and `definitions` finds that it is a thousandth of a kilogram.
3. The key becomes 25, in the unit that was typed, and the rest is marked as any number is.
"""
