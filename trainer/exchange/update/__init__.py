"""Bringing imported notes into decks that may hold them already.

When a note's answer has changed, `identity` recognises it in the `import_record`. `merge` takes the
new answer and keeps the user's own hint, and `rewriting` changes that one line of the deck.
"""
