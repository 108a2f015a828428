"""A paper: the questions of a sheet or an exam as plain data, with nothing that leads to a key."""

from collections.abc import Iterator
from string import ascii_lowercase

from msgspec import Struct

from trainer.deck.model.card_types import CARD_TYPES, CardType, TypeTraits
from trainer.deck.variants.face import Face, Prompt
from trainer.deck.variants.figure import Figure


class PaperBox(Struct, frozen=True, omit_defaults=True):
    """A question or a part, with the place for its response. Its text is Markdown.

    A response is lines of text, or else the labels that were picked, as in `a, c`.
    """

    number: str
    """`3`, or `3b` for a part."""
    type: CardType
    question: str
    points: float
    choices: dict[str, str] = {}
    several: bool = False
    subject: str = ""
    unit: str = ""
    figure: Figure | None = None
    """The choices that are pictures."""

    @property
    def traits(self) -> TypeTraits:
        return CARD_TYPES[self.type]

    def for_marking(self, response: str) -> str:
        """Labels become their choices, since a choice may itself be a letter."""
        if not self.choices:
            return response
        picked = picked_labels(response)
        return "\n".join(text for label, text in self.choices.items() if label in picked)


class PaperQuestion(Struct, frozen=True, omit_defaults=True):
    """One card. `introduction` is empty unless it has parts."""

    boxes: list[PaperBox]
    introduction: str = ""
    figure: Figure | None = None


class Paper(Struct, frozen=True, omit_defaults=True):
    title: str
    questions: list[PaperQuestion]
    instructions: str = ""
    """Markdown."""

    def boxes(self) -> Iterator[tuple[PaperQuestion, PaperBox]]:
        for question in self.questions:
            for box in question.boxes:
                yield question, box


def paper_question(number: int, face: Face, figure: Figure | None = None) -> PaperQuestion:
    """The face without its keys, hints and solutions."""
    boxes = [
        _box(box_number(number, at if prompt.part else None), prompt)
        for at, prompt in enumerate(face.prompts)
    ]
    return PaperQuestion(boxes, face.introduction, figure)


def box_number(number: int, part: int | None) -> str:
    """`part` counts from 0, and is None for a card without parts."""
    return str(number) if part is None else f"{number}{part_letter(part)}"


def part_letter(at: int) -> str:
    return ascii_lowercase[at % 26] * (at // 26 + 1)


def picked_labels(response: str) -> set[str]:
    return set(response.replace(",", " ").split())


def _box(number: str, prompt: Prompt) -> PaperBox:
    asked = prompt.type, prompt.question, prompt.points, prompt.choices
    return PaperBox(number, *asked, prompt.several, prompt.subject, prompt.unit, prompt.figure)
