"""Whether two expressions are equal, and whether two relations have the same solutions.

Take `√(x²)` against `|x|`:

1. `expressions` tries a few points, any of which could refute them. None does.
2. `proofs` hands the difference to SymPy, through `algebra`. With the root and the absolute value
   as two more symbols, `polynomials` does not multiply it out to zero.
3. `cases` rewrites it for x > 0 and for x < 0, and `trigonometry` would remove any sines. It is
   zero in both cases.
4. Had that failed, `cells` would try a point on each side of the break at 0, which `roots`
   finds.

`relations` does the same for the equations and inequalities of `statements`, with `systems` for
elimination. Each gives a `decision`. `solutions` lists what satisfies an equation.
"""
