"""Conditions on the table of cards, as SQL for `Progress.query`."""

from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state import FAR

# After a flight west, the day that has just been studied can be tomorrow.
STUDIED_TODAY = "shelf = :shelf AND last_day BETWEEN :today AND :today + 1"
IN_PLAY = "shelf = :shelf AND suspended = 0 AND buried_until - :today NOT IN (1, 2)"
MISSED = "due BETWEEN :today - 1 AND :today AND last_day >= :today"
MISDATED = f"last_day > :today + {FAR}"
UNSEEN = "due IS NULL AND NOT remedial"
IN_EVERY_DECK = """cards INDEXED BY cards_waiting WHERE shelf = :shelf AND suspended = 0
    AND deck IN (SELECT key FROM shelves, json_each(decks) WHERE shelves.id = :shelf)"""
"""Follows FROM. Naming every deck lets a condition on `due` use the index."""


def due_test(progress: Progress, within: int = 0) -> str:
    """The SQL for being due. Misdated cards are rare, and allowing for them slows every query."""
    misdated = progress.query(f"SELECT 1 FROM cards WHERE shelf = :shelf AND {MISDATED} LIMIT 1")
    due = f"due <= :today + {within}"
    return f"({due} OR {MISDATED})" if misdated else due
