"""A card's events to its state: how well it is remembered, and when it is due.

`progress` records a review. `schedule` replays that card's events by FSRS, and `state_cache` keeps
the result, so that no launch has to replay the whole log.
"""
