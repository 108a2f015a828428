"""Lessons as authors write them: steps of text, each with a picture, sliders or a question."""

from typing import Annotated

from msgspec import field

from trainer.deck.model.card import Part
from trainer.deck.model.picture import Picture
from trainer.deck.model.written import Strict, about
from trainer.deck.problem import Place


class Slider(Strict, frozen=True, kw_only=True):
    """Lets the learner change one of the step's `vars`, which gives its first value."""

    name: Annotated[str, about("The variable.")]
    label: Annotated[str, about("Text with $LaTeX$. By default, the name.")] = ""
    low: Annotated[str, about("A formula, which may use the sliders above.")] = field(
        default="0", name="from"
    )
    high: Annotated[str, about("A formula, which may use the sliders above.")] = field(
        default="", name="to"
    )
    step: Annotated[str, about("How far one key press moves it.")] = "1"
    values: Annotated[list[str], about("Rising values, in place of a range.")] = []
    text: Annotated[str, about("Written in place of the value, such as <<p | percent>>.")] = ""


class Step(Part, frozen=True, kw_only=True):
    """One screen of a lesson. To ask something, give it the keys of a card."""

    id: Annotated[str, about("The learner's place follows this; by default, the title.")] = ""
    question: Annotated[str, about("Markdown with $LaTeX$.")] = ""
    title: str
    text: Annotated[str, about("Markdown with $LaTeX$ and <<formula>>.")] = ""
    vars: Annotated[dict[str, str], about("Name to formula; each may use those above it.")] = {}
    sliders: list[Slider] = []
    picture: Picture | None = None


class WrittenLesson(Strict, frozen=True, kw_only=True):
    """An entry under `lessons`."""

    id: Annotated[str, about("As typed after `trainer learn`, and in a card's `lesson`.")]
    title: str
    description: str = ""
    cards: Annotated[list[str], about("Filters for the cards it ends by offering.")] = []
    requires: Annotated[list[str], about("Filters for the cards that come before it.")] = []
    steps: list[Step]


class Lesson(WrittenLesson, frozen=True, kw_only=True):
    file: str = ""
    line: int = 1
    place: Place = ()

    @property
    def names(self) -> list[str]:
        """What a card's `lesson` may be: the whole lesson, or one step of it."""
        return [self.id, *(f"{self.id}/{step.id}" for step in self.steps if step.id)]
