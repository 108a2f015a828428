"""Anki's review log and scheduling columns as a `CardHistory`.

Anki works out a card's memory from part of its log only: from the last run of learning steps or,
with none, from the interval and ease of the first review that led to a wait of a day or more. A
reset or a `MemoryState` at that point makes our replay of the whole log come to the same state.
"""

from datetime import date, timedelta

import msgspec

from trainer.exchange.anki.collection import AnkiCard, LogRow
from trainer.exchange.note import CardHistory, MemoryState, Schedule

_SUSPENDED = -1
_LEARNING, _FILTERED, _MANUAL = 0, 3, 4
_DAY = 86_400
_EARLIEST, _LATEST = 86_400_000, 7_258_118_400_000  # milliseconds, from 1970 to 2200
_DAYS = range(-36_500, 73_000)
_FSRS_FACTORS = range(100, 1101)
"""With FSRS on, the log's factor holds the difficulty, from 1 to 10, and not an ease."""


class _StoredMemory(msgspec.Struct):
    s: float
    d: float


def history(key: str, card: AnkiCard, log: list[LogRow], created: float) -> CardHistory:
    """`log` is in order of time."""
    found = CardHistory(key, schedule=_schedule(card, created))
    if card.queue == _SUSPENDED:
        found.suspended = _time(card.mod)
    counted: list[LogRow] = []
    for entry in log:
        if not _EARLIEST <= entry.id < _LATEST:
            continue
        if entry.type == _FILTERED and not entry.factor:
            found.previews.append(entry.id)
        elif entry.type == _MANUAL and not entry.factor:
            if found.reviews:
                found.resets.append(entry.id)
            counted = []
        elif 1 <= entry.ease <= 4:
            found.reviews.append((entry.id, entry.ease))
            counted.append(entry)
        elif counted and counted[-1].type == _LEARNING:
            counted.append(entry)  # it is no review, but it ends a run of learning steps
    _start(found, card, counted)
    return found


def _start(found: CardHistory, card: AnkiCard, counted: list[LogRow]) -> None:
    """Mark where Anki starts from. `counted` is the log since the last reset."""
    first = None
    for entry in reversed(counted):
        if entry.type == _LEARNING and entry.ease:
            first = entry
        elif first:
            break
    if first:
        if first is not counted[0]:  # older versions logged nothing when a card was reset
            found.resets.append(first.id - 1)
    elif first := next((each for each in counted if each.ivl >= 1 or each.ivl <= -_DAY), None):
        found.memory = _from_interval(first.id, first.ivl, first.factor)
    elif not card.is_new and card.ivl:
        last = found.last
        found.memory = _stored(card, last) or (
            _from_interval(last, card.ivl, card.factor) if last else None
        )


def _from_interval(at: int, interval: float, factor: float) -> MemoryState:
    days = min(max(1, interval), 36_500)
    if int(factor) in _FSRS_FACTORS:
        return MemoryState(at, days, difficulty=(factor / 1000 - 0.1) * 9 + 1)
    return MemoryState(at, days, ease=(factor or 2500) / 1000)


def _stored(card: AnkiCard, at: int | None) -> MemoryState | None:
    try:
        stored = msgspec.json.decode(str(card.data), type=_StoredMemory)
    except msgspec.DecodeError:
        return None
    return MemoryState(at, stored.s, stored.d) if stored.s > 0 and 1 <= stored.d <= 10 else None


def _schedule(card: AnkiCard, created: float) -> Schedule | None:
    if card.is_new:
        return None
    due = card.odue if card.odid and card.odue else card.due
    if due > 10**9:  # a card in learning is due at a time; others on a day since `created`
        day = _day(due)
    else:
        day = _day(created) + timedelta(min(max(_DAYS.start, due), _DAYS.stop))
    return Schedule(day, int(min(max(1, card.ivl), 36_500)), (card.factor or 2500) / 1000)


def _time(seconds: float) -> int:
    return int(min(max(_EARLIEST, seconds * 1000), _LATEST))


def _day(seconds: float) -> date:
    return date.fromtimestamp(_time(seconds) / 1000)
