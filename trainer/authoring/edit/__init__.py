"""Starting deck files and changing them, leaving the author's comments alone.

`trainer add dice -q Q -a A` has `add` name the card, check it, and append it to `dice.yaml`.
"""
