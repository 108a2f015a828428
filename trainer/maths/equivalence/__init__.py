"""Whether two expressions are equal, and whether two relations have the same solutions.

For `|x|` and `x`, `breakpoints` finds that the formula changes at 0. `expressions` tries a point on
each side, and finds that the two differ at the negative one.
"""
