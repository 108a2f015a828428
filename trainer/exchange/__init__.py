"""Cards to and from Anki, Markdown notes and CSV.

For the line `Capital of Peru?::Lima` in `notes.md`:

1. `sources` picks the reader for the file, here `markdown`, which gives a `Note`. A source in
   HTML goes through `markup`, once for each of its `layouts`.
2. `losses` sets the note against what its source shows, and the import lists what is missing.
3. `update` sees whether an earlier import had that note, and keeps any edits to its card.
4. `importing` writes the card to a deck file, and any history to the log.

An export goes the other way: `anki.write` and `tables.write` take `flat_cards`.
"""
