"""Marking by hand.

`screen` lists the cases of a pile, and `case_view` sets out the one under the cursor.
"""
