"""Gathers nodes into a row: pairs brackets, tells signs from operators and attaches scripts.

Plain brackets are paired as well as `\\left` and `\\right`, so that `(1-x)^2` has the whole bracket
as its base and any bracket can grow.
"""

from trainer.display.latex.tree import (
    NOTHING,
    Atom,
    Captioned,
    Fenced,
    Group,
    Node,
    Row,
    Scripts,
    is_operand,
    kind,
)

_PRIMES = {"′": "″", "″": "‴"}


class RowBuilder:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.openers: list[tuple[int, Atom]] = []  # unclosed brackets and bars, with their places

    def add(self, node: Node) -> None:
        last = self.nodes[-1] if self.nodes else None
        if not isinstance(node, Atom):
            self.nodes.append(node)
        elif node.kind in ("open", "close", "bar"):
            self._bracket(node)
        elif node.kind == "binary" and not self._after_operand():
            self.nodes.append(node._replace(kind="sign"))
        elif isinstance(last, Atom) and (merged := _merged(last, node)):
            self.nodes[-1] = merged
        else:
            self.nodes.append(node)

    def attach(self, script: Row, above: bool) -> None:
        """Makes the script a superscript or subscript of the last node."""
        if self.openers and self.openers[-1][0] == len(self.nodes) - 1:
            if self.openers[-1][1].kind == "bar":
                self.openers.pop()  # the bar of f|_a opens nothing
            else:
                self.nodes.append(NOTHING)
        base = self.nodes.pop() if self.nodes else NOTHING
        if isinstance(base, Captioned) and not base.label and base.over == above:
            self.nodes.append(base._replace(label=script))
            return
        if isinstance(base, Scripts) and (base.above if above else base.below):
            self.nodes.append(base)  # x^a^b, which TeX refuses
            base = NOTHING
        if not isinstance(base, Scripts):
            base = Scripts(base, limits=isinstance(base, Atom) and base.limits)
        self.nodes.append(base._replace(above=script) if above else base._replace(below=script))

    def set_limits(self, limits: bool) -> None:
        if self.nodes and isinstance(last := self.nodes[-1], Atom):
            self.nodes[-1] = last._replace(limits=limits)

    def finish(self) -> Row:
        return _spliced(self.nodes)

    def _after_operand(self) -> bool:
        for node in reversed(self.nodes):
            if kind(node) != "space":
                return is_operand(node) or (isinstance(node, Scripts) and kind(node) == "bar")
        return False

    def _bracket(self, atom: Atom) -> None:
        if atom.kind == "close":
            while self.openers and self.openers[-1][1].kind == "bar":
                self.openers.pop()
        closes = bool(self.openers) and (
            atom.kind == "close"
            or (atom.kind == "bar" and self.openers[-1][1] == atom and self._after_operand())
        )
        if closes:
            start, opener = self.openers.pop()
            self.nodes[start:] = [Fenced(opener.text, _spliced(self.nodes[start + 1 :]), atom.text)]
            return
        if atom.kind != "close":
            self.openers.append((len(self.nodes), atom))
        self.nodes.append(atom)


def _merged(left: Atom, right: Atom) -> Atom | None:
    """The one atom that two make, as with `:=`, `f''` and `\\arg\\max`."""
    if left.kind == right.kind == "relation" and not (left.text + right.text).strip("<=>:⊥"):
        return Atom(left.text + right.text, "relation")
    if left.text in _PRIMES and right.text == "′":
        return left._replace(text=_PRIMES[left.text])
    if left.text == "arg" and right.text in ("max", "min"):
        return right._replace(text=f"arg {right.text}")
    return None


def _spliced(nodes: list[Node]) -> Row:
    """Braces that carry no script have done their work, so their contents join the row."""
    return tuple(
        inner for node in nodes for inner in (node.body if isinstance(node, Group) else (node,))
    )
