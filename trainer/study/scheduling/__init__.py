"""A card's events to its state: how well it is known, and when it is due.

`progress` records a review of `coin/map`, and `schedule` replays that card's events into a
`state`: FSRS's `memory`, and for a generator its record of `skill`. An exam's `plan` may move the
due day. `state_cache` keeps the result, so that no launch replays the whole log, and `chances`
reads from it how likely each card is to be answered correctly.
"""
