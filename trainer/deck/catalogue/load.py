"""Deck files to cards. A faulty card is reported and set aside, and the rest are kept."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from trainer.deck.catalogue.structure import as_typed, bad_id, lesson_misfits, misfits
from trainer.deck.model import cloze
from trainer.deck.model.card import Card, Part, WrittenCard
from trainer.deck.model.card_types import CARD_TYPES
from trainer.deck.model.deck import Deck, DeckHeading
from trainer.deck.model.lesson import Lesson, WrittenLesson
from trainer.deck.problem import DeckError, Place, Problem
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.scene import step_cards
from trainer.deck.yaml.document import Document
from trainer.deck.yaml.validate import Misfit, fit, unknown_key
from trainer.maths.rules import MARKING_KEYS

_NOT_WRITTEN = set(Card.__struct_fields__) - set(WrittenCard.__struct_fields__)


def load_deck(file: str | Path) -> Deck:
    """Never raises for the file's faults, and evaluates no formula."""
    try:
        return load_document(Document.read(str(file)), {})
    except DeckError as error:
        return Deck(str(file), None, problems=list(error.problems))


def load_document(document: Document, id_lines: dict[str, int]) -> Deck:
    """The line of each card's id is added to `id_lines`."""
    if not isinstance(document.root, dict):
        message = "a deck starts with `id: NAME`, and then `cards:` with a list of cards."
        return Deck(document.file, None, problems=[Problem(document.file, 1, message)])
    loader = _Loader(document, id_lines)
    return loader.deck(loader.heading())


def load_run(document: Document, heading: DeckHeading | None, id_lines: dict[str, int]) -> Deck:
    """A run of cards, given its file's heading and the ids of the cards above it."""
    return _Loader(document, id_lines).deck(heading)


class _Loader:
    def __init__(self, document: Document, id_lines: dict[str, int]) -> None:
        self.document, self.id_lines = document, id_lines
        self.problems = list(document.problems)
        self.split_lines = document.split_lines
        self.faulty: list[Card] = []

    def deck(self, heading: DeckHeading | None) -> Deck:
        file = self.document.file
        # A stand-in for a faulty heading lets one run report the cards' faults too.
        stand_in = heading or DeckHeading(id="deck")
        cards = list(self._cards(stand_in))
        lessons = list(self._lessons())
        problems = sorted(set(self.problems))
        if heading is None:
            return Deck(file, None, problems=problems, faulty=self.faulty + cards)
        return Deck(file, heading, cards, lessons, problems, self.faulty)

    def heading(self) -> DeckHeading | None:
        root = self.document.root
        known = (*DeckHeading.__struct_fields__, "cards", "lessons")
        self._report(((key,), unknown_key(key, known)) for key in root if key not in known)
        raw = {key: root[key] for key in DeckHeading.__struct_fields__ if key in root}
        heading, found = fit(raw, DeckHeading, ())
        if self._report(found) or heading is None or self._report(bad_id(heading.id, ())):
            return None
        return replace(heading, title=heading.title or heading.id)

    def _entries(self, key: str, first: int = 0) -> list[tuple[Place, Any]]:
        entries = self.document.root.get(key) or []
        if not isinstance(entries, list):
            self._report([((key,), f"'{key}' must be a list. Start each entry with '- '.")])
            return []
        return [((key, index), entry) for index, entry in enumerate(entries, first)]

    def _cards(self, heading: DeckHeading) -> Iterator[Card]:
        entries = self._entries("cards", self.document.first_card)
        lines = self.document.item_lines("cards")
        errors = (each.line for each in self.document.problems if not each.warning)
        # The positions of the cards in which YAML has misread a value, or cut one in two.
        misread = {bisect_right(lines, line) - 1 for line in errors}
        split = {bisect_right(lines, line) - 1 for line in self.split_lines}
        for index, (place, raw) in enumerate(entries):
            card, found = _fit_card(raw, place)
            if card is None:
                self._report(found)
                continue
            if card.id in self.id_lines:
                also = f"also on line {self.id_lines[card.id]}. Give each card its own."
                found.append((place, f"duplicate id '{card.id}', {also}"))
            else:
                self.id_lines[card.id] = lines[index]
            is_misshapen = False
            for within, message in misfits(card, raw):
                found.append(((*place, *within), message))
                is_misshapen = True
            if found:
                self._report(found)
            card = _in_deck(card, raw, heading, self.document.file, lines[index], place)
            compiled = not card.has_formulas or self._compiles(card)
            if compiled and not found and index not in misread:
                yield from _siblings(card)
            elif not is_misshapen and index not in split:
                self.faulty += _siblings(card)

    def _lessons(self) -> Iterator[Lesson]:
        for place, raw in self._entries("lessons"):
            written, found = fit(raw, WrittenLesson, place)
            if self._report(found) or written is None:
                continue
            file, line = self.document.file, self.document.line(place)
            lesson = Lesson(**asdict(written), file=file, line=line, place=place)
            if self._report(((*place, *at), fault) for at, fault in lesson_misfits(lesson, raw)):
                continue
            steps = zip(step_cards(lesson), lesson.steps, strict=True)
            compiled = [self._compiles(card, step) for card, step in steps]
            if all(compiled):
                yield lesson

    def _compiles(self, card: Card, step: Part | None = None) -> bool:
        """Whether its formulas can be read, or those of the lesson's step that it stands for."""
        try:
            problems = Generator(card).unreadable(step)
            if card.scaffold and not problems:
                problems = Generator(card.in_steps()).unreadable()
        except DeckError as error:
            problems = list(error.problems)
        self.problems += (each for each in problems if each.line not in self.split_lines)
        return not problems

    def _report(self, found: Iterable[Misfit]) -> bool:
        """Whether there were any. On a line that YAML has misread, they would only confuse."""
        file, line = self.document.file, self.document.line
        problems = [Problem(file, line(place), message) for place, message in found]
        self.problems += (each for each in problems if each.line not in self.split_lines)
        return bool(problems)


def _fit_card(raw: Any, place: Place) -> tuple[Card | None, list[Misfit]]:
    if isinstance(raw, dict):
        raw = _with_inheritance(raw)
        if _NOT_WRITTEN.isdisjoint(raw):
            try:  # Going by way of a `WrittenCard` would take three times as long.
                return msgspec.convert(raw, Card, strict=False), []
            except msgspec.ValidationError:
                pass
    written, found = fit(raw, WrittenCard, place)
    return Card(**asdict(written)) if written else None, found


def _with_inheritance(raw: dict[str, Any]) -> dict[str, Any]:
    """Parts take their card's type and marking keys, unless they have their own.

    They are questions in themselves, so the card need not have one. The steps of a scaffold ask for
    other things than their card does, so they take only its `type` and `digits`.
    """
    if "scaffold" in raw and isinstance(raw["scaffold"], list):
        shared = {key: raw[key] for key in ("type", "digits") if key in raw}
        steps = [shared | step if isinstance(step, dict) else step for step in raw["scaffold"]]
        raw = raw | {"scaffold": steps}
    if "parts" in raw and isinstance(raw["parts"], list):
        parts = [
            _inheriting(each, raw) if isinstance(each, dict) else each for each in raw["parts"]
        ]
        raw = {"question": ""} | raw | {"parts": parts}
    return raw


def _inheriting(part: dict[str, Any], card: dict[str, Any]) -> dict[str, Any]:
    """A part of another type than its card's takes only the keys that its own type has."""
    keys = ["type", "choices", "several", "pick", "shuffle", *MARKING_KEYS]
    if "type" in part and (traits := CARD_TYPES.get(str(part["type"]).lower())):
        keys = [key for key in keys if key in traits.keys or key == "symbols"]
    return {key: card[key] for key in keys if key in card} | part


def _in_deck(
    card: Card, raw: dict[str, Any], heading: DeckHeading, file: str, line: int, place: Place
) -> Card:
    """With its name and place, and with what it and its parts take from above."""
    name = f"{heading.id}/{card.id}"
    card = replace(card, name=name, file=file, line=line, place=place)
    if card.was or heading.was:
        former = (
            old if "/" in old else f"{deck}/{old}"
            for deck in (*heading.was, heading.id)
            for old in (*card.was, card.id)
        )
        card = replace(card, was=[old for old in dict.fromkeys(former) if old != name])
    if heading.tags or len(card.tags) > 1:
        card = replace(card, tags=list(dict.fromkeys(heading.tags + card.tags)))
    if heading.requires or card.requires:
        card = replace(card, requires=list(dict.fromkeys(heading.requires + card.requires)))
    if heading.lesson and not card.lesson:
        card = replace(card, lesson=heading.lesson)
    if card.scaffold:
        card = replace(card, scaffold=_with_symbols(card.scaffold, card.symbols))
    if card.parts:
        card = replace(card, parts=_with_symbols(_with_shared_points(card, raw), card.symbols))
    return card


def _with_shared_points(card: Card, raw: dict[str, Any]) -> list[Part]:
    """A card's points are shared equally among its parts, unless any has its own."""
    if any("points" in entry for entry in as_typed(raw, "parts", card.parts)):
        return card.parts
    return [replace(part, points=card.points / len(card.parts)) for part in card.parts]


def _with_symbols(parts: list[Part], symbols: dict[str, str]) -> list[Part]:
    return [replace(part, symbols=symbols | part.symbols) for part in parts]


def _siblings(card: Card) -> list[Card]:
    def sibling(suffix: str, **changes: Any) -> Card:
        was = [f"{old}#{suffix}" for old in card.was]
        return replace(card, name=f"{card.name}#{suffix}", was=was, **changes)

    if card.traits.blanks and not card.parts:
        blanks = cloze.siblings(card.question)
        if isinstance(card.accept, dict):
            return [sibling(blank, accept=card.accept.get(blank, [])) for blank in blanks]
        return [sibling(blank) for blank in blanks]
    if card.reversed:
        one_way: dict[str, Any] = {
            k: [] for k in ("accept", "ideas", "mistakes", "hints", "examples")
        }
        return [card, sibling("reverse", question=card.answer, answer=card.question, **one_way)]
    return [card]
