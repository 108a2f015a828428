"""Whether two expressions are equal, and whether two relations have the same solutions.

Take `√(x²) + x` against `|x| + x`:

1. `expressions` tries a few points, any of which could refute them. None does. `pieces` tells it
   that they may break, so one of the points is negative.
2. `proofs` hands the difference to SymPy, through `algebra`. With the root and the absolute value
   as two more symbols, `polynomials` does not multiply it out to zero.
3. `cases` rewrites it for x > 0 and for x < 0, and `trigonometry` would remove any sines. It is
   zero in both cases.
4. Had that failed, `roots` would find the break at 0, and `cells` would try a point on each side
   of it, from `cuts`.

`relations` does the same for the equations and inequalities of `statements`, with `sign_chart` for
the simplest and `systems` for several at once. Each gives a `ruling`. `solutions` lists what
satisfies an equation.
"""
