"""Which cards a sitting asks, and in what order.

For `trainer review coin`, `today` picks the deck's due and new cards within the daily limits.
`review` gives each a `turn`, and `sitting` logs the answer and can undo it.
"""
