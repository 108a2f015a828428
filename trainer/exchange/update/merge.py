"""Bringing a source's changes into a card that the user may have edited, one key at a time."""

from typing import Any, NamedTuple

from trainer.exchange.note import Content


class Merge(NamedTuple):
    changes: Content
    """What to write in the deck. None removes a key."""
    conflicts: list[str]
    """Keys that both changed, which keep the user's text."""


def as_read(value: Any) -> Any:
    """A value as the deck loader gives it, apart from differences that mean nothing."""
    if isinstance(value, list):
        return [as_read(item) for item in value] or None
    if isinstance(value, str):
        return "\n".join(line.rstrip() for line in value.strip().split("\n")) or None
    return "true" if value is True else value or None


def merge(base: Content, source: Content, edited: Content) -> Merge:
    """`base` is what the last import wrote, from which both of the others have come."""
    changes, conflicts = {}, []
    for key in {**base, **source}:
        before, now, own = (as_read(each.get(key)) for each in (base, source, edited))
        if own == before:  # spaces at the end of a line count, since they break it
            if now != own or (isinstance(now, str) and source[key] not in (base[key], edited[key])):
                changes[key] = source.get(key)
        elif now in (before, own):
            continue
        elif key == "tags" and isinstance(own, list):
            dropped = set(before or ()) - set(now or ())
            added = [tag for tag in now or () if tag not in (before or ()) and tag not in own]
            changes[key] = [tag for tag in own if str(tag) not in dropped] + added or None
        else:
            conflicts.append(key)
    if "type" in changes and conflicts:  # half of a change of type would not be a card
        return Merge({}, [*conflicts, *changes])
    return Merge(changes, conflicts)
