"""Whether each line of a response follows from those before it.

For the lines `3(x + 4) = 21` and `3x + 4 = 21`:

1. `check` takes the lines in order, with a `history` of what has been said.
2. `line_check` sees that the second is an equation in x, and hands it to `statements`.
3. `solving` gives the solutions 3 and 17/3, and `equations` finds no fair move between them.
4. `wrong_moves` lists what one slip could make of the first line. One result has the solution 17/3.
5. `slips` has the words for that slip, `bracket`.

`chain` and `arithmetic` check the links within a line. `expression_lines` picks the earlier
expression that a line is worked from, and `expressions` tries the moves on it. `solution_sets`
takes inequalities, and `against_key` takes a statement that comes from no earlier line.
"""
