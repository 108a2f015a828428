"""Answering a whole paper with no verdicts: a class's sheet, or a mock exam.

`screen` shows the `Paper` one box at a time. Typing `9/13` in box 2 calls back with
`{"2": "9/13"}`, and `hand_in` asks for a confirmation that names the boxes which are still empty.
"""
