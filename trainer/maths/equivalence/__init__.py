"""Whether two expressions are equal, and whether two relations have the same solutions.

Take `√(x²)` against `|x|`:

1. `expressions` tries a few points, any of which could refute them. None does.
2. `proofs` hands the difference to SymPy, through `algebra`. It is zero in SymPy's canonical form.
3. Had it not been, `cases` would rewrite it for x > 0 and for x < 0, `trigonometry` would remove
   any sines, and `polynomials` would multiply it out.
4. Had that failed too, `cells` would try a point on each side of the break at 0, which `roots`
   finds.

`relations` does the same for the equations and inequalities of `statements`, with `systems` for
elimination. Each gives a `decision`. `solutions` lists what satisfies an equation.
"""
