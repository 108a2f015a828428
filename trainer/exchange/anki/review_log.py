"""Anki's review log and scheduling columns as a `CardHistory`.

Anki works out a card's memory from part of its log only: from the last run of learning steps or,
with none, from the interval and ease of the first review that led to a wait of a day or more. A
reset or a seed at that point makes our replay of the whole log come to the same state.
"""

from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

import msgspec

from trainer.exchange.anki.collection import AnkiCard, LogRow
from trainer.exchange.history import EARLIEST, LATEST, MAX_DAYS, CardHistory, PastEvent, due_seed

_SUSPENDED = -1
_LEARNING, _FILTERED, _MANUAL = 0, 3, 4
_DAY = 86_400
_FSRS_FACTORS = range(100, 1101)
"""With FSRS on, the log's factor holds the difficulty, from 1 to 10, and not an ease."""


def history(key: str, card: AnkiCard, log: list[LogRow], created: float) -> CardHistory:
    """`log` is in order of time. `created` is when the collection was."""
    found = CardHistory(key, suspended=_time(card.mod) if card.queue == _SUSPENDED else None)
    counted: list[LogRow] = []  # the rows since the last reset
    last = None
    for row in log:
        if not EARLIEST <= row.id < LATEST:
            continue
        if row.type == _FILTERED and not row.factor:
            found.previews.append(row.id)
        elif row.type == _MANUAL and not row.factor:
            if found.reviews:
                found.others.append(_reset(last := row.id))
            counted = []
        elif 1 <= row.ease <= 4:
            found.reviews.append((last := row.id, row.ease))
            counted.append(row)
        elif counted and counted[-1].type == _LEARNING:
            counted.append(row)  # it is no review, but it ends a run of learning steps
    if first := _first_of_last_steps(counted):
        if first is not counted[0]:  # older versions logged nothing when a card was reset
            found.others.append(_reset(first.id - 1))
    elif first := next((row for row in counted if row.ivl >= 1 or row.ivl <= -_DAY), None):
        found.others.append(_memory_seed(first.id, _from_interval(first.ivl, first.factor)))
    elif last and card.ivl and not card.is_new:
        memory = _stored(card) or _from_interval(card.ivl, card.factor)
        found.others.append(_memory_seed(last, memory))
    if not card.is_new:
        due, ease = _due(card.home_due, created), (card.factor or 2500) / 1000
        memory = _stored(card) if card.ivl and not last else {}
        found.others.append(due_seed(due, card.ivl, ease, last and last + 1, memory))
    return found


def _first_of_last_steps(rows: list[LogRow]) -> LogRow | None:
    first = None
    for row in reversed(rows):
        if row.type == _LEARNING and row.ease:
            first = row
        elif first:
            break
    return first


def _reset(at: int) -> PastEvent:
    return PastEvent(f"{at:x}", "reset", at, {})


def _memory_seed(at: int, memory: dict[str, float]) -> PastEvent:
    return PastEvent(f"memory-{at:x}", "seed", at, memory)


def _from_interval(interval: float, factor: float) -> dict[str, float]:
    days = min(max(1, interval), MAX_DAYS)
    if int(factor) in _FSRS_FACTORS:
        return {"stability": days, "difficulty": (factor / 1000 - 0.1) * 9 + 1}
    return {"stability": days, "ease": (factor or 2500) / 1000}


def _stored(card: AnkiCard) -> dict[str, float]:
    """The memory state that Anki keeps with a card, if it has a sound one."""
    with suppress(msgspec.DecodeError, KeyError, TypeError):
        stored = msgspec.json.decode(str(card.data))
        if stored["s"] > 0 and 1 <= stored["d"] <= 10:
            return {"stability": min(stored["s"], MAX_DAYS), "difficulty": stored["d"]}
    return {}


@lru_cache(maxsize=10_000)
def _due(due: float, created: float) -> date:
    if due > 10**9:  # a card in learning is due at a time, and others on a day since `created`
        return date.fromtimestamp(_time(due) / 1000)
    days = min(max(-MAX_DAYS // 2, due), 2 * MAX_DAYS)  # the log has no day before 1900
    return date.fromtimestamp(_time(created) / 1000) + timedelta(days)


def _time(seconds: float) -> int:
    return int(min(max(EARLIEST, seconds * 1000), LATEST))
