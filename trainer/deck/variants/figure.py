"""A picture worked out for one variant: plain numbers and Markdown, free of SymPy."""

from __future__ import annotations

from msgspec import Struct

from trainer.deck.model.picture import Role
from trainer.deck.variants.data_plots import Shapes

SAMPLES = 481

Span = tuple[float, float]


class Trace(Struct, frozen=True):
    """A curve's heights, evenly spaced over the range, with NaN where it has none."""

    label: str
    role: Role
    heights: list[float]
    shade: Span | None = None
    tangent: tuple[float, float, float] | None = None
    """The point of contact, and the slope there."""


class Labelled(Struct, frozen=True):
    """A marker, a bar or a group of people."""

    label: str
    role: Role
    value: float
    text: str = ""


class Figure(Struct, frozen=True, kw_only=True):
    variable: str = "x"
    span: Span = (0, 1)
    heights: Span = (0, 1)
    equal_height: bool = False
    traces: list[Trace] = []
    markers: list[Labelled] = []
    response: str = ""
    bars: list[Labelled] = []
    people: list[Labelled] = []
    table: list[list[str]] = []
    caption: str = ""
    shapes: list[Shapes] = []
    categories: list[str] = []
    """Names that stand down the vertical axis in place of its numbers, one to each unit."""
    whole_heights: bool = False
    """Whether the vertical axis counts things."""
    x_label: str = ""
    y_label: str = ""
    panels: dict[str, Figure] = {}
    """Heading to figure, for several that stand side by side. Then there is nothing else."""

    @property
    def has_area(self) -> bool:
        """Whether anything is drawn above the horizontal axis."""
        return bool(self.traces or self.shapes)

    @property
    def shows_variable(self) -> bool:
        """Whether the variable's name ends the horizontal axis. Data alone has no variable."""
        return not self.x_label and bool(self.traces or not self.shapes)


def with_choices(given: Figure | None, choices: Figure | None) -> Figure | None:
    """For a screen that has one place for pictures: the card's own leads those of the choices."""
    if given and choices:
        return Figure(panels={"Given": given} | choices.panels)
    return given or choices
