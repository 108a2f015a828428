"""Whether each line of a response follows from those before it.

For the lines `3(x + 4) = 21` and `3x + 4 = 21`:

1. `check` takes the lines in order, with a `history` of what has been said.
2. `one_line` sees that the second claims an equation in x, and hands it to `claims`.
3. `solving` gives the solutions 3 and 17/3, which no fair move in `moves` leads between.
4. `moves` lists what one slip could make of the first line. One result has the solution 17/3.
5. The line's `finding` names that slip, `bracket`, and `slips` has the words for it.

Working with a wrong line is tried again under the `conventions` of a school calculator. All of
the maths is asked of `algebra`, which counts the work and so bounds it.
"""
