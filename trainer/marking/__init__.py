"""A variant and a response to a verdict.

For the key 9/13 and the response `θ ≈ 0.692`:

1. `mark` hands them to the module in `cards` for the card's type, here `math`.
2. `reading` drops the label and parses the rest as the decimal 0.692.
3. `kinds` finds that this is 9/13 rounded to three figures.
4. `forms` confirms that it is written as the card asks, and `typed_maths` gives `correct`.
"""
