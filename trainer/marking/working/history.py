"""What the lines so far have said."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.reading.line import Line
from trainer.marking.working.moves.fair import Expression
from trainer.maths.syntax.tree import Node, names


class Statement(NamedTuple):
    """An equation, an inequality or a system that an earlier line holds."""

    tree: Node
    is_premise: bool
    """Whether it was not worked from the lines before it."""
    conditions: tuple[Node, ...] = ()
    """A solution may be dropped where one of these is false."""


class Chain(NamedTuple):
    """Values that are joined by signs, on one line or over several."""

    values: tuple[Node, ...] = ()
    name: str = ""
    left: Node | None = None
    """If the chain is an equation, the side that its values are equal to."""


class History(Struct):
    """The check of a line adds to a copy, so that a later line can be tried against an older one.

    Its fields are replaced and never changed in place, so a shallow copy will do.
    """

    expressions: tuple[Expression, ...] = ()
    statements: tuple[Statement, ...] = ()
    numbers: Mapping[str, tuple[Node, ...]] = {}
    """The chain of numbers that each name was last given."""
    chain: Chain = Chain()
    """The latest, which a line that opens with a sign carries on."""
    opening_line: Line | None = None
    """The line on which that chain began."""
    ends_in_statement: bool = False

    def add_expression(self, expression: Expression) -> None:
        self.expressions = (*self.expressions, expression)
        self.ends_in_statement = False

    def add_statement(self, tree: Node, status: str) -> None:
        """A wrong one takes the place of all that was said of its letters."""
        kept = self.statements
        if status == "wrong":
            kept = tuple(each for each in kept if names(each.tree).isdisjoint(names(tree)))
        self.statements = (*kept, Statement(tree, is_premise=status != "follows"))

    def letters(self) -> set[str]:
        trees = [each.value for each in self.expressions] + [each.tree for each in self.statements]
        return names(*trees)

    def values(self) -> dict[str, Node]:
        """The number that each letter was last given."""
        stated = (stated_solutions(each.tree) for each in self.statements)
        return {name: x for each in stated if len(each) == 1 for name, x in each[0].items()}
