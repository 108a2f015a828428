"""Every sound card in a set of decks, by name or by filter.

For `trainer review coin`, `deck_files` lists the files and `cache` sees which have changed. `load`
turns those into cards, which `load_many` has it do a piece at a time. `index` stores them in
SQLite, and `catalogue` selects the deck `coin`.
"""
