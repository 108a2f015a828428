"""The value of a tree: as a float, exactly, to any precision, or as a SymPy expression.

`tan(x)` is desugared to `sin(x)/cos(x)`. `floats` evaluates that quickly for a plot. For a verdict,
`numeric` tries it at one of `points`, by `exact` arithmetic if that is enough and otherwise by
`balls`, with as many digits as it takes. `symbolic` and `convert` carry values to and from SymPy.
"""
