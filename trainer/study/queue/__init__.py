"""Which cards a sitting asks, and in what order.

For `trainer review coin`, `today` picks the deck's due cards, and the new ones whose
`prerequisites` are passed, within the daily limits or an exam's `pacing`. `review` gives each a
`turn`, and `sitting` logs what came of its `showing` and can undo it.
"""
