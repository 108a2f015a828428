"""Cards as rows of the tables in `cache.sql`."""

from typing import NamedTuple

from msgspec import json, msgpack

from trainer.deck.model.card import Card
from trainer.deck.model.deck import Deck


class Rows(NamedTuple):
    """Cards are numbered from 0, since the tables may be in another process."""

    cards: list[tuple[object, ...]]
    bodies: list[bytes]
    tags: list[tuple[str, int]]
    former: list[tuple[str, int]]
    generators: int
    outline: bytes
    """A line for each card, which changes with its name and `Placing` but not with its text."""


def index_rows(deck: Deck) -> Rows:
    cards: list[tuple[object, ...]] = []
    placings = []
    for number, card in enumerate(deck.cards):
        points = sum(part.points for part in card.parts) if card.parts else card.points
        lists = _text(card.tags), _text(card.was), _text(card.requires)
        placing = card.name, int(card.generator), *lists, card.lesson, points
        placings.append(placing)
        cards.append((number, card.line, card.family, card.type, *placing, _words(card)))
    return Rows(
        cards,
        list(map(msgpack.Encoder().encode, deck.cards)),
        [(f"tag:{tag}", number) for number, card in enumerate(deck.cards) for tag in card.tags],
        [(old, number) for number, card in enumerate(deck.cards) for old in card.was],
        sum(card.generator for card in deck.cards),
        json.Encoder().encode_lines(placings),
    )


def _text(names: list[str]) -> str:
    return json.encode(names).decode() if names else "[]"


def _words(card: Card) -> str:
    texts = [card.name, *card.tags]
    for part in (card, *card.parts):
        texts.append(part.question)
        texts += part.answer if isinstance(part.answer, list) else [part.answer]
        if part.choices:
            texts += (option.text for option in part.options)
    return "\n".join(texts).casefold()
