"""Reading units, and taking them out of working so that it can be marked as bare numbers.

For the line `m = 2 kg + 500 g = 2.5 kg`:

1. `quantity` finds each number that has a unit.
2. `grammar` reads the unit `g`, and `definitions` finds that it is a thousandth of a kilogram.
3. `chains` sees that the line ends in kilograms.
4. `calculation` puts its middle side into that unit, which gives `m = 2 + 500*(1/1000) = 2.5`.

`key_unit` holds the card's own unit, and converts the key to the one that was typed.
"""
