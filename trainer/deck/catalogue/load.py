"""Deck files to cards. A faulty card is reported and set aside, and the rest are kept."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from trainer.deck.catalogue.structure import bad_id, lesson_misfits, misfits
from trainer.deck.model import cloze
from trainer.deck.model.card import Card, Part, WrittenCard
from trainer.deck.model.card_types import CARD_TYPES
from trainer.deck.model.deck import Deck, Heading
from trainer.deck.model.lesson import Lesson, WrittenLesson
from trainer.deck.problem import DeckError, Place, Problem
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.scene import compile_step, step_cards
from trainer.deck.yaml.document import Document
from trainer.deck.yaml.validate import Misfit, fit, unknown_key
from trainer.maths.rules import MARKING_KEYS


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


def load_run(document: Document, heading: Heading | None, id_lines: dict[str, int]) -> Deck:
    """A run of cards, given its file's heading and the ids of the cards above it."""
    return _Loader(document, id_lines).deck(heading)


class _Loader:
    def __init__(self, document: Document, id_lines: dict[str, int]) -> None:
        self.document, self.id_lines = document, id_lines
        self.problems = list(document.problems)
        self.trapped = sorted(each.line for each in document.problems if not each.warning)
        self.split_lines = document.split_lines
        self.faulty: list[Card] = []

    def deck(self, heading: Heading | None) -> Deck:
        file = self.document.file
        stand_in = heading or Heading(id="deck")  # so that one run reports the cards' faults too
        cards = list(self._cards(stand_in))
        lessons = list(self._lessons())
        problems = sorted(set(self.problems))
        if heading is None:
            return Deck(file, None, problems=problems, faulty=self.faulty + cards)
        return Deck(file, heading, cards, lessons, problems, self.faulty)

    def heading(self) -> Heading | None:
        root = self.document.root
        known = (*Heading.__struct_fields__, "cards", "lessons")
        self._report(((key,), unknown_key(key, known)) for key in root if key not in known)
        raw = {key: root[key] for key in Heading.__struct_fields__ if key in root}
        heading, found = fit(raw, Heading, ())
        if self._report(found) or heading is None or self._report(bad_id(heading.id, ())):
            return None
        return replace(heading, title=heading.title or heading.id)

    def _entries(self, key: str, first: int = 0) -> list[tuple[Place, Any]]:
        entries = self.document.root.get(key) or []
        if not isinstance(entries, list):
            self._report([((key,), f"'{key}' must be a list. Start each entry with '- '.")])
            return []
        return [((key, index), entry) for index, entry in enumerate(entries, first)]

    def _cards(self, heading: Heading) -> Iterator[Card]:
        entries = self._entries("cards", self.document.first_card)
        lines = self.document.item_lines("cards")
        trapped = {bisect_right(lines, line) - 1 for line in self.trapped}
        split = {bisect_right(lines, line) - 1 for line in self.split_lines}
        for index, (place, raw) in enumerate(entries):
            written, found = fit(_with_inheritance(raw), WrittenCard, place)
            if written is None:
                self._report(found)
                continue
            if (first := self.id_lines.get(written.id)) is not None:
                mend = "Give each card its own."
                found.append((place, f"duplicate id '{written.id}', also on line {first}. {mend}"))
            self.id_lines.setdefault(written.id, lines[index])
            misfitting = bool(found) or index in trapped
            misshapen = [((*place, *at), message) for at, message in misfits(written, raw)]
            if found or misshapen:
                self._report(found + misshapen)
            written = _with_shared_points(written, raw)
            card = _named(written, heading, self.document.file, lines[index], place)
            compiled = self._compiles(_compile_card, card)
            if compiled and not (misfitting or misshapen):
                yield from _siblings(card)
            elif not misshapen and index not in split:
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
            compiled = [self._compiles(compile_step, card, step) for card, step in steps]
            if all(compiled):
                yield lesson

    def _compiles(self, compile_it: Callable[..., None], *arguments: object) -> bool:
        try:
            compile_it(*arguments)
        except DeckError as error:
            self.problems += (each for each in error.problems if each.line not in self.split_lines)
            return False
        return True

    def _report(self, found: Iterable[Misfit]) -> bool:
        """Whether there were any. On a line that YAML has misread, they would only confuse."""
        file, line = self.document.file, self.document.line
        problems = [Problem(file, line(place), message) for place, message in found]
        self.problems += (each for each in problems if each.line not in self.split_lines)
        return bool(problems)


def _compile_card(card: Card) -> None:
    if card.has_formulas:
        Generator(card).compile_all()
    if card.scaffold:
        _compile_card(card.in_steps())


def _with_inheritance(raw: Any) -> Any:
    """Parts take their card's type and marking keys, unless they have their own.

    They are questions in themselves, so the card need not have one. The steps of a scaffold ask for
    other things than their card does, so they take only its `type` and `digits`.
    """
    if isinstance(raw, dict) and isinstance(raw.get("scaffold"), list):
        shared = {key: raw[key] for key in ("type", "digits") if key in raw}
        steps = [shared | step if isinstance(step, dict) else step for step in raw["scaffold"]]
        raw = raw | {"scaffold": steps}
    if not isinstance(raw, dict) or not isinstance(raw.get("parts"), list):
        return raw
    parts = [_inheriting(part, raw) if isinstance(part, dict) else part for part in raw["parts"]]
    return {"question": ""} | raw | {"parts": parts}


def _inheriting(part: dict[str, Any], card: dict[str, Any]) -> dict[str, Any]:
    """A part of another type than its card's takes only the keys that its own type has."""
    keys = ["type", "choices", "several", "pick", "shuffle", *MARKING_KEYS]
    if "type" in part and (traits := CARD_TYPES.get(str(part["type"]).lower())):
        keys = [key for key in keys if key in traits.keys or key == "symbols"]
    return {key: card[key] for key in keys if key in card} | part


def _with_shared_points(card: WrittenCard, raw: dict[str, Any]) -> WrittenCard:
    """A card's points are shared equally among its parts, unless any has its own."""
    typed = raw.get("parts") or []
    entries = typed if isinstance(typed, list) else [typed]
    if not card.parts or any("points" in entry for entry in entries):
        return card
    share = card.points / len(card.parts)
    return replace(card, parts=[replace(part, points=share) for part in card.parts])


def _named(written: WrittenCard, heading: Heading, file: str, line: int, place: Place) -> Card:
    name = f"{heading.id}/{written.id}"
    fields = asdict(written)
    if written.was or heading.was:
        former = (
            old if "/" in old else f"{deck}/{old}"
            for deck in (*heading.was, heading.id)
            for old in (*written.was, written.id)
        )
        fields["was"] = [old for old in dict.fromkeys(former) if old != name]
    if heading.tags or len(written.tags) > 1:
        fields["tags"] = list(dict.fromkeys(heading.tags + written.tags))
    if heading.requires or written.requires:
        fields["requires"] = list(dict.fromkeys(heading.requires + written.requires))
    fields["lesson"] = written.lesson or heading.lesson
    if written.scaffold:
        fields["scaffold"] = _with_symbols(written.scaffold, written.symbols)
    if written.parts:
        fields["parts"] = _with_symbols(written.parts, written.symbols)
    fields.update(name=name, file=file, line=line, place=place)
    return Card(**fields)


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
