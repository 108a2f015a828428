"""Finding every problem in a set of decks.

For a card whose answer is `1/(n - 3)`, `sampling` draws variants, and `risky_terms` singles out the
one with n = 3. A test from `variant_checks` fails on it, and `check_card` reports the line.
"""
