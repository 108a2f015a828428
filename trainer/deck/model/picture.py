"""Pictures as authors declare them: curves, plots of data, bars, people, a table, or several.

Numbers are formulas in the card's variables. Labels are text with `<<formula>>` and `$LaTeX$`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Role = Literal["data", "belief", "posterior", "other", "muted"]
Colour = Annotated[Role | None, Meta(description="A role. By default each item has the next.")]
Label = Annotated[str, Meta(description="Text, which may hold <<formula>> and $LaTeX$.")]


class Strict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Curve(Strict, frozen=True, kw_only=True):
    """A formula drawn over the picture's range."""

    formula: Annotated[str, Meta(description="In the picture's variable and the card's.")]
    label: Label = ""
    colour: Colour = None
    shade: Annotated[
        tuple[str, str] | None, Meta(description="Fill under the curve between these two.")
    ] = None
    tangent: Annotated[str, Meta(description="Draw the tangent where the variable is this.")] = ""


class Marker(Strict, frozen=True, kw_only=True):
    """A value of the variable, pointed out on the axis."""

    at: Annotated[str, Meta(description="A formula.")]
    label: Label = ""
    colour: Colour = None


class Amount(Strict, frozen=True, kw_only=True):
    """A bar, or a group of people."""

    value: Annotated[str, Meta(description="A formula for the length, or the number of people.")]
    label: Label = ""
    text: Annotated[str, Meta(description="Written in place of the value.")] = ""
    colour: Colour = None


class Scatter(Strict, frozen=True, kw_only=True):
    """A point for each pair of values."""

    x: Annotated[str, Meta(description="A formula for a list of numbers.")]
    y: Annotated[str, Meta(description="A formula for a list of as many.")]
    label: Label = ""
    colour: Colour = None


class Box(Strict, frozen=True, kw_only=True):
    """A box plot of a list."""

    values: Annotated[str, Meta(description="A formula for a list of numbers.")]
    label: Label = ""
    colour: Colour = None


class Histogram(Box, frozen=True, kw_only=True):
    """How many values of a list lie in each bin."""

    width: Annotated[str, Meta(description="Of a bin. Bins start at its multiples.")] = ""


class Picture(Strict, frozen=True, kw_only=True):
    """Drawn from the card's own variables."""

    show: Annotated[
        Literal["after", "always"], Meta(description="After the answer, or with the question too.")
    ] = "after"
    variable: Annotated[str, Meta(description="The name along the horizontal axis.")] = "x"
    low: Annotated[str, Meta(description="Where that axis starts.")] = field(
        default="", name="from"
    )
    high: Annotated[str, Meta(description="Where that axis ends.")] = field(default="", name="to")
    heights: Annotated[
        tuple[str, str] | None,
        Meta(description="The ends of the vertical axis. By default they fit what is drawn."),
    ] = None
    equal_height: Annotated[bool, Meta(description="Scale every curve to one height.")] = False
    curves: Annotated[list[Curve], Meta(description="Later ones are drawn on top.")] = []
    scatter: list[Scatter] = []
    histogram: list[Histogram] = []
    boxes: list[Box] = []
    x_label: Annotated[str, Meta(description="Written under the horizontal axis.")] = ""
    y_label: Annotated[str, Meta(description="Written above the vertical axis.")] = ""
    markers: list[Marker] = []
    response: Annotated[
        str, Meta(description="Mark the learner's response to this part, or card, by its id.")
    ] = ""
    bars: list[Amount] = []
    people: Annotated[list[Amount], Meta(description="Groups that make up a crowd.")] = []
    table: Annotated[list[list[str]], Meta(description="Rows of labels, the heading first.")] = []
    caption: Label = ""
