"""A response's text to the answers that it may offer.

For `Halving: 2θ = x, so θ = 1/2x.`:

1. `lines` parts it at "so". `phrases` drops the full stop, and `remarks` sets "Halving" aside.
2. `links` parts each line at its `=`.
3. `labels` finds that `θ` is a name and `2θ` is not, so the first line is an equation.
4. `values` parses each side, in the `spellings` that suit what is `wanted`.
5. `response` gives two readings, each a `Line` for each line: one ends in x/2, and one in 1/(2x).
6. `answer` finds that the last line of each is an answer, and no longer working.

`words` tells English from algebra. `statements` and `distributions` read those kinds of value.
"""
