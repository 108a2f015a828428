"""Reading and writing the YAML of deck files.

`document` reads `digits: 3` as the text "3" and notes its line. `validate` fits that to a struct's
whole number, or reports the line. `pieces` cuts a long file into runs of cards that are read
apart. `editing` and `writing` change a file and keep its comments.
"""
