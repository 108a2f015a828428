"""How well a response fits a key, with a module for each kind of answer.

`shape` sees that the key `{1/3, 2}` is a set. For the response `2, 0.33`, `sets` pairs the members,
and `matcher` finds one exact and one rounded, so the whole counts as rounded.
"""
