"""Tools for people who write decks.

`edit` starts `dice.yaml` from a template and adds a card to it. `preview` shows that card's variant
for one seed. `check` draws hundreds more, and reports the line of any formula that breaks.
"""
