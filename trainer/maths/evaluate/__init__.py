"""The value of a tree: as a float, to any precision, or as a SymPy expression.

`tan(x)` is desugared to `sin(x)/cos(x)`. `floats` evaluates that quickly for a plot, and `numeric`
to as many digits as a verdict needs. `symbolic` and `convert` carry values to and from SymPy.
"""
