"""Deck files to cards, and cards to variants.

For a card with `vars: {n: randint(2, 5)}` and the question `Roll <<n>> dice`:

1. `yaml` reads the file as text, with the line of every value.
2. `model` holds the `Card` that those values are fitted to.
3. `catalogue` checks the card, caches it, and finds it by name or filter.
4. `variants` draws n = 3 from a seed, and fills in the question as `Roll 3 dice`.
"""
