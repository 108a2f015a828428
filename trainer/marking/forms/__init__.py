"""Whether a right value is written in the form that the card asks for.

`2(x + 3) - 5` equals the key `2x + 1`. `terms` takes each apart as it was written, and `complexity`
counts what is in them. The response has a bracket to multiply out and is the longer, so under
`form: simplified` it is asked again. `rules` picks the test for each form, with `factored` and
`expanded` for those that split an expression, and `divisibility` for what only SymPy can tell.
"""
