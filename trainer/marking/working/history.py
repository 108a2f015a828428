"""What the lines so far have said. It is a value, so a line can be tried against an older one."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.reading.line import Line
from trainer.marking.working.expressions import Quantity
from trainer.marking.working.statements import Statement
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, names


class History(Struct, frozen=True):
    quantities: tuple[Quantity, ...] = ()
    """The expressions."""
    statements: tuple[Statement, ...] = ()
    named_numbers: Mapping[str, tuple[Node, ...]] = {}
    """The chain that each label was last given."""
    roundings: Mapping[Rational, Rational] = {}
    """Each rounded solution, and the value that it stands for."""
    last: Line | None = None
    """The line before, with the chain that it continues in front of its own values."""
    left_side: Node | None = None
    """The left side of the line before, if that was an equation."""
    ends_in_statement: bool = False

    def interrupted(self) -> "History":
        """After a line that cannot be checked, no later line can be blamed for not following."""
        return History(named_numbers=self.named_numbers, roundings=self.roundings)

    def with_quantity(self, quantity: Quantity) -> "History":
        return replace(self, quantities=(*self.quantities, quantity), ends_in_statement=False)

    def with_statement(self, statement: Statement) -> "History":
        return replace(self, statements=(*self.statements, statement), ends_in_statement=True)

    def without(self, letters: set[str]) -> "History":
        """With nothing said of just these letters, so that a wrong line can take its place."""
        kept = tuple(each for each in self.statements if not names(each.tree) <= letters)
        return replace(self, statements=kept if len(kept) < len(self.statements) else ())

    def letters(self) -> set[str]:
        trees = [each.value for each in self.quantities] + [each.tree for each in self.statements]
        return names(*trees)

    def values(self) -> dict[str, Node]:
        """The number that each letter was last given."""
        stated = (stated_solutions(each.tree) for each in self.statements)
        return {name: value for each in stated if len(each) == 1 for name, value in each[0].items()}
