"""Pictures as authors declare them: curves, plots of data, bars, people, a table, or several.

Numbers are formulas in the card's variables. Labels are text with `<<formula>>` and `$LaTeX$`.
"""

from typing import Annotated, Literal

from msgspec import field

from trainer.deck.model.written import Strict, about

Role = Literal["data", "belief", "posterior", "other", "muted"]
Label = Annotated[str, about("Text, which may hold <<formula>> and $LaTeX$.")]


class Drawn(Strict, frozen=True, kw_only=True):
    label: Label = ""
    colour: Annotated[Role | None, about("A role. By default each item has the next.")] = None


class Curve(Drawn, frozen=True, kw_only=True):
    """A formula drawn over the picture's range."""

    formula: Annotated[str, about("In the picture's variable and the card's.")]
    shade: Annotated[tuple[str, str] | None, about("Fill under it between these two.")] = None
    tangent: Annotated[str, about("Draw the tangent where the variable is this.")] = ""


class Marker(Drawn, frozen=True, kw_only=True):
    """A value of the variable, pointed out on the axis."""

    at: Annotated[str, about("A formula.")]


class Amount(Drawn, frozen=True, kw_only=True):
    """A bar, or a group of people."""

    value: Annotated[str, about("A formula for the length, or the number of people.")]
    text: Annotated[str, about("Written in place of the value.")] = ""


class Scatter(Drawn, frozen=True, kw_only=True):
    """A point for each pair of values."""

    x: Annotated[str, about("A formula for a list of numbers.")]
    y: Annotated[str, about("A formula for a list of as many.")]


class BoxPlot(Drawn, frozen=True, kw_only=True):
    """A box plot of a list."""

    values: Annotated[str, about("A formula for a list of numbers.")]


class Histogram(BoxPlot, frozen=True, kw_only=True):
    """How many values of a list lie in each bin."""

    width: Annotated[str, about("Of a bin. Bins start at its multiples.")] = ""


class Picture(Strict, frozen=True, kw_only=True):
    """Drawn from the card's own variables."""

    show: Annotated[
        Literal["after", "always"], about("After the answer, or with the question too.")
    ] = "after"
    variable: Annotated[str, about("The name along the horizontal axis.")] = "x"
    low: Annotated[str, about("Where that axis starts.")] = field(default="", name="from")
    high: Annotated[str, about("Where that axis ends.")] = field(default="", name="to")
    heights: Annotated[
        tuple[str, str] | None,
        about("The ends of the vertical axis. By default they fit what is drawn."),
    ] = None
    equal_height: Annotated[bool, about("Scale every curve to one height.")] = False
    curves: Annotated[list[Curve], about("Later ones are drawn on top.")] = []
    scatter: list[Scatter] = []
    histogram: list[Histogram] = []
    boxes: list[BoxPlot] = []
    x_label: Annotated[str, about("Written under the horizontal axis.")] = ""
    y_label: Annotated[str, about("Written above the vertical axis.")] = ""
    markers: list[Marker] = []
    response: Annotated[
        str, about("Mark the learner's response to this part, or card, by its id.")
    ] = ""
    bars: list[Amount] = []
    people: Annotated[list[Amount], about("Groups that make up a crowd.")] = []
    table: Annotated[list[list[str]], about("Rows of labels, the heading first.")] = []
    caption: Label = ""
