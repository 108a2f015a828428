"""Whether each line of a response follows from those before it.

For the lines `3(x + 4) = 21` and `3x + 4 = 21`:

1. `check` sees two statements about x, and hands the second to `statements`.
2. `solving` finds that the first has the solution 3, and the second 17/3, so no fair move fits.
3. `wrong_moves` lists what one slip could make of the first line. One has the solution 17/3.
4. `slips` has the words for that slip, `bracket`.

`arithmetic` checks the links of a chain, and `expressions` the moves between expressions.
"""
