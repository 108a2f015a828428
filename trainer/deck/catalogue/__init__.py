"""Every sound card in a set of decks, by name or by filter.

For `trainer review coin`, `deck_files` lists the files and `cache` sees which have changed. `load`
turns those into cards, a piece at a time for `read_files`, which stores their `rows` in SQLite.
`index` settles which card owns each name, and `catalogue` selects the deck `coin`.
"""
