"""One line of a response, as it was read."""

import re
from typing import Literal

from msgspec import Struct

from trainer.marking.kinds.contents import solutions
from trainer.marking.kinds.rounding import decimal_of
from trainer.maths.syntax.latex import latex_of_tree
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import STATEMENTS, Node, names

Link = Literal["", "=", "≈", "∝"]

_LATEX = {"": "", "=": " = ", "≈": r" \approx ", "∝": r" \propto "}


class Label(Struct, frozen=True):
    text: str
    side: Node | None = None
    """The label as algebra, if it may also be the side of an equation, as `x` and `σ^2` may."""
    operand: Node | None = None
    """The `x^2` of `d/dx (x^2)`."""

    @property
    def symbol(self) -> str | None:
        return self.side.value if self.side and self.side.op == "name" else None


class Line(Struct, frozen=True):
    """`Taking logs: L = 2 + 1 ≈ 3` has a remark, a label, and two values with a link before each.

    An inequality, a system or a list of solutions is one value. The sides of `2x = 3` are two.
    """

    text: str
    values: tuple[Node, ...] = ()
    links: tuple[Link, ...] = ("",)
    label: Label | None = None
    remark: str = ""
    formulas: tuple[Node | str, ...] = ()
    """Those between the label and the values, which are passed over."""
    fault: str = ""
    """Why there are no values, as a lower-case clause."""
    denies_value: bool = False
    """Whether it says that no value exists, as `DNE` does."""

    @property
    def continues(self) -> bool:
        """Whether it opens with a sign, and so carries on from the line before."""
        return bool(self.links[0]) and not self.label

    @property
    def side(self) -> Node | None:
        return self.label.side if self.label else None

    @property
    def symbol(self) -> str:
        """The label, if that is one symbol."""
        return (self.label and self.label.symbol) or ""

    @property
    def letters(self) -> set[str]:
        return names(*self.values, *filter(None, [self.side]))

    @property
    def is_statement(self) -> bool:
        return len(self.values) == 1 and is_statement(self.values[0])

    @property
    def gives_value(self) -> bool:
        """Whether it states a value outright, with or without a symbol for it."""
        if self.is_statement:
            return bool(solutions(self.values[0]))
        return bool(self.symbol) if self.label else len(self.values) == 1

    @property
    def gives_lone_number(self) -> bool:
        """Whether it starts with a decimal or a plain fraction, and so has no calculation."""
        if not self.values:
            return False
        value = self.values[0].args[0] if self.values[0].op == "neg" else self.values[0]
        if value.op == "mul" and len(value.args) == 2 and value.args[1].op == "inv":
            parts = [value.args[0], *value.args[1].args]
            return all(part.typed.isdigit() for part in parts)
        return value.op == "number" or decimal_of(value) is not None

    def __str__(self) -> str:
        return "does not exist" if self.denies_value else " = ".join(map(text_of, self.values))

    def latex(self) -> str:
        if not self.values and not self.formulas:
            return ""
        text = _shown(self.remark) + r":\ " if self.remark else ""
        if self.label:
            text += _shown(self.label.side or self.label.text)
        for formula in self.formulas:
            text += _LATEX["=" if self.values else self.links[0]] + _shown(formula)
        for link, value in zip(self.links, self.values, strict=False):
            text += _LATEX[link] + latex_of_tree(value)
        return text.strip()


def is_statement(tree: Node) -> bool:
    """`x = 2 or x = 3` is one, and `2 or 3` is not."""
    if tree.op in ("and", "or", "not"):
        return all(map(is_statement, tree.args))
    return tree.op in STATEMENTS


def _shown(part: Node | str) -> str:
    if isinstance(part, Node):
        return latex_of_tree(part)
    plain = re.sub(r"\\frac ?\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", part)
    escaped = re.sub("([%#&_])", r"\\\1", re.sub(r"[\\{}$]", "", plain))
    return rf"\text{{{escaped}}}"
