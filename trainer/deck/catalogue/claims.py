"""Settling which card owns a name that several claim, as an id or under `was`.

Progress follows names, so each has one owner: the first claim, and a `was` before an id.
"""

import sqlite3
from typing import NamedTuple

from msgspec import json

from trainer.deck.model.card import family_of
from trainer.deck.problem import Problem

_CONTESTED = """SELECT cards.id, path, line, family, was FROM cards JOIN files ON files.id = file
    WHERE cards.id IN (SELECT id FROM former) OR family IN (
        SELECT substr(name, 1, instr(name || '#', '#') - 1) FROM former
        UNION SELECT family FROM cards GROUP BY family HAVING min(file) < max(file))"""
"""The few cards that could lose. The loader has refused an id that is twice in one file."""
_TWO_HEIRS = "'{name}' is also in the `was:` of {owner}. Keep it on one card."
_FORMER_NAME = (
    "'{name}' is a former name of {owner}. Give this card another id, or take the name out of that"
    " `was:`."
)
_DUPLICATE = "duplicate card: there is already a {owner}. Rename one."


class _Claimant(NamedTuple):
    id: int
    file: str
    line: int
    family: str
    was: str
    """As JSON."""


def losers(db: sqlite3.Connection, files: list[str]) -> dict[int, Problem]:
    """By id, each card that claims a name which another owns. `files` are in order."""
    order = {file: position for position, file in enumerate(files)}
    cards = [_Claimant(*row) for row in db.execute(_CONTESTED)]
    cards.sort(key=lambda card: (order[card.file], card.id))
    lost: dict[int, Problem] = {}

    def contest(card: _Claimant, name: str, owner: _Claimant, message: str) -> None:
        if (card.file, card.family) != (owner.file, owner.family):  # siblings are no rivals
            where = f"{owner.family} at {owner.file}:{owner.line}"
            lost[card.id] = Problem(card.file, card.line, message.format(name=name, owner=where))

    heirs: dict[str, _Claimant] = {}
    for card in cards:
        for name in map(family_of, json.decode(card.was)):
            if card.id not in lost:
                contest(card, name, heirs.setdefault(name, card), _TWO_HEIRS)
    firsts: dict[str, _Claimant] = {}
    for card in (card for card in cards if card.id not in lost):
        if card.family in heirs:
            contest(card, card.family, heirs[card.family], _FORMER_NAME)
        else:
            contest(card, card.family, firsts.setdefault(card.family, card), _DUPLICATE)
    return lost
