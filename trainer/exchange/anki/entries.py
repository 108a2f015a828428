"""The cards of one Anki note as entries of a deck.

A card that Anki asks both ways becomes one `reversed` entry, and a cloze note one cloze entry. Any
other card, or one kept in another deck than its siblings, is an entry of its own.
"""

from collections.abc import Callable, Iterator
from html import escape

from msgspec import Struct

from trainer.deck.catalogue.structure import MAX_SIBLINGS
from trainer.exchange.anki import deletions
from trainer.exchange.anki.faces import Faces
from trainer.exchange.anki.template import ReadNoteType
from trainer.exchange.literals import cleaned
from trainer.exchange.note import Content, Note

EMPTY_FRONT = "(This card has an empty front in Anki.)"
EMPTY_BACK = "(This card has an empty back in Anki.)"

Numbered = tuple[Note, dict[str, int]]
"""An entry, and the number of Anki's card for each of its siblings."""


class Entries(Struct):
    kind: ReadNoteType
    faces: Faces
    tags: list[str]
    key: str
    decks: dict[int, tuple[str, ...]]
    """The deck of each of the note's cards, by number, in order."""
    last_imported: Callable[[str], list[str]]
    """The siblings that the entry with a key had when it was last imported."""

    def __iter__(self) -> Iterator[Numbered]:
        return self._from_clozes() if self.kind.cloze else self._from_templates()

    def _from_templates(self) -> Iterator[Numbered]:
        cards = {number: self._flash(number) for number in self.decks}
        if "reverse" in self.last_imported(self.key):  # a package may hold half of a pair
            cards = {1: self._flash(1), 2: self._flash(2)} | cards
        is_pair = 1 in cards and 2 in cards and _mirrored(cards[1].content, cards[2].content)
        if is_pair and self._stays(2, "reverse"):
            first, second = cards.pop(1), cards.pop(2)
            both = Note(first.content | {"reversed": True}, first.lost + second.lost)
            yield self._entry(both, self.key, {"": 1, "reverse": 2})
        for number, card in cards.items():
            if number in self.decks or (number == 1 and 2 in self.decks):
                key = self.key if number == 1 else f"{self.key}-{number}"
                yield self._entry(card, key, {"": number})

    def _flash(self, number: int) -> Note:
        sides = self.kind.sides[(number - 1) % len(self.kind.sides)]
        return self.faces.flash(sides, self._special(number))

    def _from_clozes(self) -> Iterator[Numbered]:
        sides, faces = self.kind.sides[0], self.faces
        written = deletions.numbers(" ".join(faces.fields.values()))
        earlier = {int(name[1:]) for name in self.last_imported(self.key) if name.startswith("c")}
        together = [n for n in sorted(written & {*self.decks, *earlier}) if self._stays(n, f"c{n}")]
        together = together[: 1 if sides.differs_by_deletion else MAX_SIBLINGS]
        if together and (card := faces.cloze(sides, self._special(together[0]), together)):
            yield self._entry(card, self.key, {f"c{number}": number for number in together})
        elif together := (together or [n for n in self.decks if self._stays(n, f"c{n}")])[:1]:
            yield self._deletion(together[0], self.key)
        for number in self.decks:
            if number not in together:
                yield self._deletion(number, f"{self.key}-{number}")

    def _deletion(self, number: int, key: str) -> Numbered:
        sides, special = self.kind.sides[0], self._special(number)
        if card := self.faces.cloze(sides, special, [number]):
            return self._entry(card, key, {f"c{number}": number})
        return self._entry(self.faces.one_deletion(sides, special, number), key, {"": number})

    def _stays(self, number: int, sibling: str) -> bool:
        """Whether a card shares the first card's entry. A later import keeps that choice."""
        if self.last_imported(f"{self.key}-{number}"):
            return False
        is_beside = self._deck(number) == self._deck(min(self.decks))
        return is_beside or sibling in self.last_imported(self.key)

    def _deck(self, number: int) -> tuple[str, ...]:
        return self.decks.get(number) or self.decks[min(self.decks)]

    def _special(self, number: int) -> dict[str, str]:
        if not self.kind.uses_special:
            return {}
        deck, names = self._deck(number), self.kind.template_names
        special = {"Tags": " ".join(self.tags), "Deck": "::".join(deck), "Subdeck": deck[-1]}
        special |= {"Type": self.kind.name, "Card": names[(number - 1) % len(names)]}
        return {name: escape(cleaned(text)) for name, text in special.items()}

    def _entry(self, note: Note, key: str, numbers: dict[str, int]) -> Numbered:
        content = note.content
        if not content["question"]:
            content["question"], note.unanswerable = EMPTY_FRONT, "its front is empty"
        if content.get("answer") == "":
            content["answer"] = EMPTY_BACK
        content["tags"] = self.tags
        note.key, note.deck, note.macros = key, self._deck(min(numbers.values())), self.kind.macros
        return note, numbers


def _mirrored(first: Content, second: Content) -> bool:
    turned = first | {"question": first["answer"], "answer": first["question"]}
    return turned == second and all((first["question"], first["answer"], not first.get("hints")))
