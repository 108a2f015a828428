"""Decks, cards, lessons and pictures as their authors write them, as plain data.

`{id: map, type: math, answer: k / n}` in the deck `coin` is a `Card` named `coin/map`. Its `traits`
are the row for `math` in `card_types`.
"""
