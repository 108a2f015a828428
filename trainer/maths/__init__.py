"""Typed text to exact values, and whether two values are the same.

Take the formula `(k + 2)/(n + 3)` with k = 7 and n = 10:

1. `syntax` parses it to a tree, `mul(add(k, 2), inv(add(n, 3)))`.
2. `formula` has `compiler` turn the tree into closures, which call on `library`. Plain arithmetic
   such as this also becomes a faster `straight_line` program.
3. Evaluating that gives `Fraction(9, 13)`. SymPy is loaded only for a value that is not rational.
4. `equivalence` decides whether a response's tree, such as that of `18/26`, has the same value. It
   gets its numbers from `evaluate`.

`functions`, `distributions` and `answer_kinds` are the tables that all of these read.
"""
