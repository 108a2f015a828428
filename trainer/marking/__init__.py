"""A variant and a response to a verdict.

For the key 9/13 and the response `13θ = 9, so θ ≈ 0.692`:

1. `mark` hands them to the module in `cards` for the card's type, here `math`.
2. `reading` gives two lines, and `answer` finds the decimal 0.692 in the last.
3. `judge` has `kinds` find that this is 9/13 rounded to three figures, and `forms` confirm that it
   is written as the card asks.
4. `working` finds that the second line follows from the first, so `typed_maths` gives `correct`.
"""
