"""Cards as authors write them. Validation and the JSON Schema are both made from these structs."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import replace

from trainer.deck.model.card_types import CARD_TYPES, CardType, TypeTraits
from trainer.deck.model.choice import Choice
from trainer.deck.model.picture import Picture
from trainer.deck.model.written import Strict, about
from trainer.deck.problem import DeckError, Place, Problem
from trainer.errors import InputError, did_you_mean
from trainer.maths.rules import Rules


def family_of(name: str) -> str:
    """`coin/terms` for the sibling `coin/terms#c1`."""
    return name.partition("#")[0]


class Mistake(Strict, frozen=True):
    """A wrong answer that the author expects."""

    id: Annotated[str, about("Names the mistake in results and statistics.")]
    answer: Annotated[str, about("Written as the key is.")]
    feedback: Annotated[str, about("What to tell a learner who makes it.")] = ""
    score: Annotated[float, Meta(ge=0, lt=1, description="Partial credit.")] = 0


class Example(Strict, frozen=True, kw_only=True):
    """A worked case that `trainer check` runs."""

    given: Annotated[dict[str, str], about("Values to fix.")] = {}
    answer: Annotated[str | dict[str, str], about("A right response, or one for each part.")]


class Part(Rules, frozen=True, kw_only=True):
    """One question that takes one response."""

    id: Annotated[str, about("Progress and results follow this, so keep it.")]
    type: Annotated[CardType, about("A part's type is its card's unless given.")] = "flash"
    question: Annotated[str, about("Markdown with $LaTeX$.")]
    answer: Annotated[
        str | list[str], about("Text; a formula for math; the right choice or choices.")
    ] = ""
    accept: Annotated[
        list[str] | dict[str, list[str]],
        about("Other right responses. A cloze card may map each blank, such as c1, to its own."),
    ] = []
    choices: Annotated[list[str | Choice], about("Every option, right or wrong.")] = []
    several: Annotated[bool, about("Ask for every right choice, however many there are.")] = False
    pick: Annotated[int, Meta(ge=0, le=26, description="Show this many of the choices.")] = 0
    shuffle: Annotated[bool, about("false keeps the choices in their order.")] = True
    ideas: Annotated[list[str], about("What a full answer holds.")] = []
    mistakes: list[Mistake] = []
    hints: Annotated[list[str], about("Shown one at a time.")] = []
    solution: Annotated[str, about("Shown after the verdict.")] = ""
    points: Annotated[float, Meta(ge=0, le=1e6, description="What it is worth.")] = 1

    @property
    def traits(self) -> TypeTraits:
        return CARD_TYPES[self.type]

    @property
    def options(self) -> list[Choice]:
        """Its choices, with a plain text as a `Choice` too."""
        return [Choice(text=each) if isinstance(each, str) else each for each in self.choices]

    @property
    def takes_several(self) -> bool:
        return self.several or isinstance(self.answer, list)

    @property
    def has_formulas(self) -> bool:
        """Without any, drawing and marking are quick and need no worker."""
        for each in self.choices:
            if isinstance(each, Choice) and (each.picture or each.fixed_truth is None):
                return True
        return CARD_TYPES[self.type].formula


class WrittenCard(Part, frozen=True, kw_only=True):
    """An entry under `cards`."""

    tags: list[str] = []
    was: Annotated[list[str], about("Former ids or names, oldest first.")] = []
    reversed: Annotated[bool, about("Also ask from answer to question.")] = False
    vars: Annotated[dict[str, str], about("Name to formula; each may use those above it.")] = {}
    require: Annotated[list[str], about("Conditions that a draw must meet.")] = []
    parts: Annotated[list[Part], about("Questions asked one after another.")] = []
    scaffold: Annotated[list[Part], about("The same problem in steps, offered after a miss.")] = []
    requires: Annotated[list[str], about("Filters for the cards that come before it.")] = []
    picture: Picture | None = None
    lesson: Annotated[str, about("The lesson that teaches this; by default the deck's.")] = ""
    examples: list[Example] = []
    asserts: Annotated[list[str], about("Statements that `trainer check` proves.")] = field(
        default_factory=list, name="assert"
    )


class Card(WrittenCard, frozen=True, kw_only=True):
    """One thing to study. Here `was` holds full names, and parts hold what they inherit."""

    name: str = ""
    """`deck/id`, with `#c1` or `#reverse` for a sibling."""
    file: str = ""
    line: int = 0
    place: Place = ()
    parts_key: str = "parts"
    """The key under which its parts stand in the file."""

    @property
    def deck(self) -> str:
        return self.name.partition("/")[0]

    @property
    def family(self) -> str:
        """The name that siblings share."""
        return family_of(self.name)

    @property
    def sibling(self) -> str:
        return self.name.partition("#")[2]

    @property
    def generator(self) -> bool:
        return bool(self.vars)

    @property
    def asked(self) -> list[Part]:
        """Its parts, or itself when it has none."""
        return self.parts or [self]

    @property
    def has_formulas(self) -> bool:
        if self.vars or self.require or self.asserts or self.picture:
            return True
        for part in self.parts + self.scaffold:
            if part.has_formulas:
                return True
        return not self.parts and super().has_formulas

    def in_steps(self) -> "Card":
        """The card with its scaffold as its parts. A seed draws the same values for both."""
        lists: dict[str, Any] = {
            key: [] for key in ("scaffold", "accept", "choices", "mistakes", "hints", "examples")
        }
        return replace(self, parts=self.scaffold, parts_key="scaffold", answer="", **lists)

    def part(self, part_id: str | None) -> Part:
        """The part with this id; the card itself for no id, when it has no parts."""
        if not self.parts and not part_id:
            return self
        ids = [part.id for part in self.parts]
        if part_id in ids:
            return self.parts[ids.index(part_id)]
        if not ids:
            raise InputError(f"{self.name} has no parts, so it has no part '{part_id}'.")
        given = f"not '{part_id}'.{did_you_mean(part_id, ids)}" if part_id else "and none is named."
        raise InputError(f"{self.name} has the parts {', '.join(ids)}, {given}")

    def place_of(self, part: Part) -> Place:
        return (self.parts_key, self.parts.index(part)) if self.parts else ()

    def pictures(self) -> Iterator[tuple[Place, Picture]]:
        """Its own picture, and those of its choices."""
        if self.picture:
            yield ("picture",), self.picture
        for part in self.asked:
            for index, option in enumerate(part.options):
                if option.picture:
                    yield (*self.place_of(part), "choices", index, "picture"), option.picture

    def overran(self, cause: Exception) -> DeckError:
        """The error to raise when a worker ran out of time or memory on this card."""
        return DeckError(self.problem(f"{self.name}: {cause}."))

    def problem(self, message: str, *within: str | int, warning: bool = False) -> Problem:
        """A problem on the line of one of this card's values, such as `"vars", "n"`."""
        from trainer.deck.yaml.pieces import line_of  # cached cards are studied without YAML

        line = line_of(self.file, (*self.place, *within)) if within else None
        return Problem(self.file, line or self.line, message, warning)
