"""A response's text to the lines that it may mean.

For `2θ = x, so θ = 1/2x.`:

1. `lines` parts it at "so", and parts each line at its `=`. `phrases` drops the full stop.
2. `labels` finds that `θ` is a name and `2θ` is not, so the first line is an equation.
3. `values` parses each side, in the spellings of `notation` that suit what is `wanted`.
4. `response` gives two readings, each a `Line` for each line: one ends in x/2, and one in 1/(2x).
"""
