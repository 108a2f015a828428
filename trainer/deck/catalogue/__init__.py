"""Every sound card in a set of decks, by name or by filter.

For `trainer review coin`, `deck_files` lists the files and `cache` sees which have changed. `load`
turns those into cards, `index` stores them in SQLite, and `catalogue` selects the deck `coin`.
"""
