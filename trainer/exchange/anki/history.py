"""Anki's review log and scheduling columns as a `History`."""

from datetime import date, timedelta

from trainer.exchange.anki.collection import AnkiCard, Entry
from trainer.exchange.note import History, Schedule

_NEW, _SUSPENDED = 0, -1
_MANUAL, _RESCHEDULED = 4, 5
_EARLIEST, _LATEST = 86_400_000, 7_258_118_400_000  # milliseconds, from 1970 to 2200
_DAYS = range(-36_500, 73_000)


def history(key: str, card: AnkiCard, log: list[Entry], created: float) -> History:
    reviews = sorted(
        (entry.id, entry.ease)
        for entry in log
        if _EARLIEST <= entry.id < _LATEST
        and 1 <= entry.ease <= 4
        and entry.type not in (_MANUAL, _RESCHEDULED)
    )
    resets = [
        entry.id
        for entry in log
        if entry.type == _MANUAL
        and entry.ivl == entry.factor == 0
        and reviews
        and _EARLIEST <= entry.id < _LATEST
        and (card.type == _NEW or entry.id < reviews[-1][0])
    ]
    suspended = _time(card.mod) if card.queue == _SUSPENDED else None
    return History(key, reviews, resets, _schedule(card, created), suspended)


def _schedule(card: AnkiCard, created: float) -> Schedule | None:
    if card.type == _NEW:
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
