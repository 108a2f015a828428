"""Answers with units.

For the key 0.025 with `unit: kg`, and the response `m = 25 g`:

1. `quantity` splits the response into `m = 25` and the unit `g`.
2. `grammar` reads that unit, and `definitions` finds that it is a thousandth of a kilogram.
3. `key_unit` makes the key 25, in the unit that was typed.
4. `conversion` has the number marked as usual.

In working such as `5 * 5 g = 25 g`, `calculation` takes the units out of the left side.
"""
