"""Questions, which are cards or their parts, and finding one by name, number or wording."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from string import ascii_lowercase

from msgspec import Struct

from trainer.classroom.result import Result, question_name
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model import cloze
from trainer.deck.model.card import Card, Part
from trainer.deck.variants.paper import box_number
from trainer.errors import InputError
from trainer.marking.cards.text import canonical

MAX_SUGGESTIONS = 100
_NAME = re.compile(
    r"""(?P<card> [^\s/:()\[\]]+ / [^\s/:()\[\],]+ )
    (?: [\s/:(\[]+ (?P<part> [^\s()\[\]]+ ) )?  # after a colon, a slash, a space or a bracket""",
    re.VERBOSE,
)
_NUMBER = re.compile(
    r"""(?P<word> q|question|response|answer|problem|exercise|task|no|\# )? [\s._]*
    0* (?P<number> \d{1,4} )
    (?: [\s.]* \( (?P<bracketed>[a-z]) \) | \.? (?P<letter>[a-z]) \b )?
    (?P<end> \s*$ | [.:)](?!\d) )?""",
    re.VERBOSE,
)


class Question(Struct, frozen=True):
    card: str
    part: str
    """Empty for a card without parts."""
    number: str
    """As on the sheet: `3`, or `3b` for a part."""
    points: float

    @property
    def name(self) -> str:
        return question_name(self.card, self.part)


def numbered(cards: Iterable[Card]) -> list[Question]:
    return [
        Question(card.name, part.id, box_number(n, at), part.points)
        if card.parts
        else Question(card.name, "", box_number(n, None), card.points)
        for n, card in enumerate(cards, 1)
        for at, part in enumerate(card.asked)
    ]


def has_deck_feedback(card: Card, result: Result) -> bool:
    """Whether its feedback is the deck's Markdown. Any other may quote the student, and is text."""
    listed = [mistake.id for mistake in card.part(result.part).mistakes]
    return not result.by_hand and result.mistake in listed


class Questions:
    """The questions that answers may be to: an assignment's, or else any in the decks."""

    def __init__(self, catalogue: Catalogue, assigned: Sequence[str] = ()) -> None:
        self.catalogue = catalogue
        self.used: dict[str, Card] = {}
        self._unknown = 0
        self.assigned = [self.card(name) for name in assigned]

    def card(self, name: str) -> Card:
        """The card that has or had this name, in any letter case."""
        current = self._names.get(name) or self._names.get(name.casefold())
        if current is None:  # The catalogue's error suggests a name, which is slow to find.
            self._unknown += 1
            if self._unknown > MAX_SUGGESTIONS:
                raise InputError(f"There is no card '{name[:200]}'.")
            current = self.catalogue.card(name[:200]).name
        if current not in self.used:
            self.used[current] = self.catalogue.card(current)
        return self.used[current]

    def in_row(self, name: str, part: str) -> tuple[Card, str]:
        """The card and part id that a row's `card` and `part` cells mean."""
        if not name:
            raise InputError("this row names no card.")
        if self.assigned and "/" not in name:
            found = self.by_id(name) or self.by_number(name + part) or self.by_number(name)
            name = found[0].card if found else name
            part = found[0].part if len(found) == 1 else part
        card = self.card(name)
        if self.assigned and card.name not in (each.name for each in self.assigned):
            raise InputError(f"{card.name} is not in the assignment.")
        ids = [each.id for each in card.parts]
        if part not in ids:
            part = next((id for id in ids if id.casefold() == part.casefold()), part)
        card.part(part)  # This refuses a part that it lacks.
        return card, part

    @cached_property
    def all(self) -> list[Question]:
        return numbered(self._cards)

    def by_name(self, heading: str) -> list[Question]:
        """For a heading that holds `coin/map`, or `coin/steps:slope`, anywhere."""
        for name, part in _NAME.findall(heading.casefold()):
            card = self._names.get(name) or self._names.get(name.rstrip(".?"))
            if not card and not part:
                name, _, part = name.rpartition(".")
                card = self._names.get(name)
            if found := [each for each in self.all if each.card == card]:
                return [each for each in found if each.part.casefold() == part] or found
        return []

    def by_id(self, heading: str) -> list[Question]:
        id, _, part = heading.strip().casefold().partition(":")
        found = [each for each in self.all if each.card.casefold().partition("/")[2] == id]
        return [each for each in found if each.part.casefold() == part] or found

    def by_number(self, heading: str) -> list[Question]:
        number = number_in(heading)
        exact = [each for each in self.all if each.number == number]
        return exact or [each for each in self.all if each.number.rstrip(ascii_lowercase) == number]

    def by_wording(self, heading: str) -> list[Question]:
        """The same text; failing that the same words; failing that a long run of them."""
        typed, words = canonical(heading), _words(heading)
        without_numbers = _words(re.sub(r"\d+(?:[.,/]\d+)*", "", heading))
        tiers: list[list[Question]] = [[], [], []]
        for question, (text, generator) in zip(self.all, self._wordings, strict=True):
            own = _words(re.sub(r"\d+", "", text) if generator else text)
            other = without_numbers if generator else words
            shorter, longer = sorted((own, other), key=len)
            if typed == canonical(text):
                tiers[0].append(question)
            elif own == other and own.strip():
                tiers[1].append(question)
            elif shorter.count(" ") > 4 and shorter in longer:
                tiers[2].append(question)
        return next(filter(None, tiers), [])

    @cached_property
    def _cards(self) -> list[Card]:
        return self.assigned or list(self.catalogue.cards())

    @cached_property
    def _wordings(self) -> list[tuple[str, bool]]:
        def shown(card: Card, part: Part) -> str:
            text = re.sub(r"<<.*?>>", "", part.question) if card.generator else part.question
            return cloze.front(text, card.sibling) if part.traits.blanks else text

        return [(shown(card, part), card.generator) for card in self._cards for part in card.asked]

    @cached_property
    def _names(self) -> dict[str, str]:
        names = self.catalogue.current_names()
        return {old.casefold(): name for old, name in names.items()} | names


def number_in(heading: str) -> str:
    """`3b` for `Q3(b)`, `Response 3b` or `3b. Find…`, but nothing for `3 coins are…`."""
    found = _NUMBER.match(heading.strip().casefold())
    if not found or not (found["word"] or found["bracketed"] or found["end"] is not None):
        return ""
    return found["number"] + (found["bracketed"] or found["letter"] or "")


def _words(text: str) -> str:
    """Padded with spaces, so that one is found in another only at whole words."""
    text = text.casefold().replace("θ", " theta ").replace("μ", " mu ")
    text = re.sub(r"\\(?:text|mathrm|left|right|hat|bar|frac|mid)\b", " ", text)
    return " ".join(["", *re.findall(r"[a-z]+|[0-9]+|[^\W_]", text), ""])
