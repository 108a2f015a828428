"""A learner's progress: what they did, what they remember, and what to ask next.

When a learner answers `coin/map` correctly:

1. `queue` rates the answer Good, and moves on to the next card.
2. `log` stores that as an event, which never changes.
3. `scheduling` replays the card's events, and finds that it is next due in two days.
4. `statistics` reads its figures from those cached states.
5. `path` finds that the next step of the lesson comes next, and `exam` what score to expect.
"""
