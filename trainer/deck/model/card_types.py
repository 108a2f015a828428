"""The types of card, one row each. The rest of the program asks a row, never a type's name."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from trainer.maths.rules import MARKING_KEYS


class TypeTraits(NamedTuple):
    marker: str
    """The module of `marking.cards` whose `mark` gives the verdict."""
    keys: set[str]
    """Its keys, among those that only some types have."""
    placeholder: str = "Your answer"
    """Stands in the empty answer box."""
    formula: bool = False
    """The answer and the mistakes are formulas, and not text."""
    blanks: bool = False
    """The question holds deletions, which are the answers."""
    prose: bool = False
    """A person judges the response."""
    revealable: bool = False
    """A learner may look at the answer without typing one, and then rates themselves."""
    list_answer: bool = False
    """The answer may be a list."""
    exported_as: Literal["flash", "text", "cloze"] = "flash"
    """The nearest thing that other programs can ask."""

    @property
    def has_choices(self) -> bool:
        return "choices" in self.keys


CARD_TYPES = {
    "flash": TypeTraits(
        "flash",
        {"answer", "accept", "ideas", "mistakes", "reversed"},
        placeholder="Recall the answer, or type it if you like",
        prose=True,
        revealable=True,
    ),
    "text": TypeTraits(
        "text", {"answer", "accept", "mistakes", "reversed"}, revealable=True, exported_as="text"
    ),
    "cloze": TypeTraits(
        "text",
        {"accept", "mistakes"},
        placeholder="What is missing",
        blanks=True,
        revealable=True,
        exported_as="cloze",
    ),
    "choice": TypeTraits(
        "choice", {"answer", "choices", "mistakes", "several", "pick", "shuffle"}, list_answer=True
    ),
    "math": TypeTraits(
        "math", {"answer", "accept", "mistakes", *MARKING_KEYS} - {"symbols"}, formula=True
    ),
}

if TYPE_CHECKING:
    CardType = str
else:
    CardType = Literal[tuple(CARD_TYPES)]
