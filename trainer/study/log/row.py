"""An event as a row of the store.

Each row has a checksum of its own, which tells the sound rows of a damaged page from the rest.
"""

from operator import attrgetter
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import asdict

from trainer.study.log.event import Detail, Event, EventKind, Rating

COLUMNS = "id, kind, card, at, offset, day, rating, supersedes, detail, slipped, checksum"

Row = tuple[Any, ...]
Brief = tuple[EventKind, int, int | None, str]
"""An event's kind, day, rating and `Detail` as JSON: all that a replay reads of it."""

_SUMMED = "%s\n" * COLUMNS.count(",")
_RATINGS = {rating.value: rating for rating in Rating}
detail_of = msgspec.json.Decoder(Detail).decode
_details = attrgetter(*Detail.__struct_fields__)
_encode = msgspec.json.Encoder().encode
# `Detail` takes its fields only by name. This twin takes them in order, three times as fast.
_DetailInOrder = msgspec.defstruct(
    "_DetailInOrder",
    [(name, Any, default) for name, default in asdict(Detail()).items()],
    omit_defaults=True,
)


class DamagedRowError(Exception):
    pass


def detail_json(event: Event) -> str:
    return _encode(_DetailInOrder(*_details(event))).decode()


def row_of(event: Event) -> Row:
    slipped = 0
    for answer in event.answers:
        if answer.mistake or answer.slips:
            slipped = 1
    values = (
        event.id,
        event.kind,
        event.card,
        event.at,
        event.offset,
        event.day,
        event.rating and int(event.rating),
        event.supersedes,
        detail_json(event),
        slipped,
    )
    return *values, _checksum(values)


def plain_row(
    id: str,
    kind: EventKind,
    card: str,
    at: int,
    offset: int,
    day: int,
    rating: int | None,
    detail: str,
) -> Row:
    """For an event that has no answers and supersedes none, at a fifth of the cost of `row_of`."""
    summed = f"{id}\n{kind}\n{card}\n{at}\n{offset}\n{day}\n{rating}\nNone\n{detail}\n0\n"
    return id, kind, card, at, offset, day, rating, None, detail, 0, crc32(summed.encode())


def event_of(row: Row) -> Event:
    id, kind, card, at, offset, day, rating, supersedes, detail, _, checksum = row
    if checksum != _checksum(row[:-1]):
        raise DamagedRowError
    rating = _RATINGS.get(rating)
    if detail == "{}":
        return Event(id, kind, card, at, offset, day, rating, supersedes)
    return Event(id, kind, card, at, offset, day, rating, supersedes, **asdict(detail_of(detail)))


def _checksum(values: Row) -> int:
    """Part of the stored format."""
    return crc32((_SUMMED % values).encode())
