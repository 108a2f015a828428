"""The text of one value to its tree, in the spellings that the key's kind allows."""

import re
from collections.abc import Collection

from trainer.marking.kinds.shape import SCALARS
from trainer.marking.reading import spellings
from trainer.marking.reading.distributions import distribution
from trainer.marking.reading.links import Side
from trainer.marking.reading.statements import (
    as_statement,
    flattened,
    is_restatement,
    unlabelled,
    without_roundings,
)
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import is_word
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.cursor import Commas, Dialect
from trainer.maths.syntax.parser import parse_plain
from trainer.maths.syntax.respelling import Respelling
from trainer.maths.syntax.tree import STATEMENTS, Node, names, symbol

_MAY_BE_WORD = re.compile(r"(?<![\w\\])(?:[a-z]{4,}|no|so|if|to|for|the|but)\b", re.IGNORECASE)
_RANGE = Respelling(
    (r"^(-?[\d.]+ ?%?) ?- ?(-?[\d.]+ ?%?)$", r"\1, \2"),  # 1.2-3.4
    (r"^(?:from|between) ", ""),
    (r" to | ?\.\. ?(?=[-\d])", ", "),  # 1.2 to 3.4 and 1.2..3.4
)
_ENGINEERS_I = re.compile(r"(?<![A-Za-z_])j(?![A-Za-z_])(?=(\d)?)")  # 4j and j4
# Each doubt about a number, with the text of its less usual meaning.
_TWO_WAYS = [
    ("recurring", re.compile(r"(-?\d+)[.,](\d+\(\d+\))"), r"\1.\2..."),  # 0.1(6)
    ("lost power", re.compile(r"(-?\d(?:[.,]\d+ ?[x*]| ?x) ?10)(-\d+)"), r"\1^\2"),  # 6.9 x 10-7
]
_VALUE = r"(?P<value>.*[\d%)}!])"
_AGAIN = r"(?P<again>-?[\d.,]*\d ?%?|-?\d+/\d+|\\frac ?\{\d+\}\{\d+\})"  # a decimal or a fraction
_SIGN = r"(?P<sign>(?:[=≈~]|i\.e\.,?|(?:or )?(?:about|approx[a-z.]*|roughly)) ?)"
_IN_BRACKETS = re.compile(rf"{_VALUE}(?P<space> ?)[(\[] ?{_SIGN}*{_AGAIN} ?[)\]]")  # 9/13 (≈ 0.69)
_AFTER_OR = re.compile(rf"{_VALUE},? (?:or {_AGAIN}|\(or (?P<bracketed>.*)\))")  # 9/13 or 0.69
_PAIRS = re.compile(r"\D*\d+,\d+(?:, -?\d+,\d+)+\D*")  # (0,33, 0,67)
_ARRAYS = ("[]", "()")


class ValueReader:
    """Where text has two meanings it takes the usual one, unless `other` names that doubt."""

    def __init__(self, wanted: Wanted, other: Collection[str] = ()) -> None:
        self.wanted, self.other = wanted, other
        self.doubts: set[str] = set()

    def value(self, text: str) -> Node:
        wanted, kind = self.wanted, self.wanted.kind
        text = spellings.in_signs(text, wanted)
        if spellings.NOTHING.fullmatch(text):
            return Node("{}")
        if "j" in text and kind in ("number", "set") and "j" not in wanted.known:
            text = _ENGINEERS_I.sub(lambda found: "i*" if found[1] else "i", text)
        if kind in SCALARS:
            return self.scalar(text)
        if kind == "distribution":
            return distribution(text, lambda part: self.tree(part, "decimal"), self.takes_other)
        if kind == "tuple" and re.match(r"[A-Z] ?\(", text) and text[0] not in wanted.known:
            text = text[1:].lstrip()  # the name of a point
        if kind in ("tuple", "matrix"):
            return _scaled(self.tree(spellings.as_array(text, kind == "tuple"), self.commas(text)))
        return self.statement(_RANGE(text) if kind == "range" else text)

    def whole_statement(self, text: str) -> Node:
        """For a line that is one inequality, system or list of solutions, and not a chain."""
        text = spellings.in_signs(text, self.wanted)
        if self.wanted.kind != "tuple":
            return self.statement(text)
        listed = unlabelled(self.tree(text, "separate"), self.takes_other)
        return as_statement(listed, (), self.takes_other)

    def scalar(self, text: str) -> Node:
        letters = self.wanted.symbols
        if self.wanted.kind == "number":
            for doubt, pattern, other in _TWO_WAYS:
                if (found := pattern.fullmatch(text)) and self.takes_other(doubt):
                    text = found.expand(other)
            text = spellings.as_number(text)
        elif self.wanted.variables:  # In an expression, an x is never a times sign.
            letters = ("x", *letters)
        if self.wanted.has_constants:  # Then `2 C2` is no binomial.
            letters = ("C", "P", *letters)
        tree = self.tree(spellings.with_letter_signs(text, letters), "decimal")
        if tree.op == "," and tree.args[0].op not in STATEMENTS and tree.args[1].op in STATEMENTS:
            raise UnreadableError("something follows the comma. Give the value alone")
        return flattened(tree)

    def statement(self, text: str) -> Node:
        """Also a set, an interval or a list of solutions, which may be written as a statement."""
        text = spellings.as_set(text, self.wanted.kind in ("interval", "inequality"))
        text = text.replace("≈", "=").replace("~", "=")
        tree = without_roundings(self.tree(text, self.commas(text)))
        return as_statement(tree, self.wanted.variables, self.takes_other)

    def commas(self, text: str) -> Commas:
        """Where a comma between digits is part of a number."""
        kind = self.wanted.kind
        if ";" in text and kind != "matrix":
            return "decimal"
        if kind in ("inequality", *SCALARS) or self.wanted.one_value:
            return "separate" if re.search(r"=.*\d,\d.*=", text) else "outer"  # x=1,2y=3
        pairs = kind != "equation" and _PAIRS.fullmatch(text)
        return "decimal" if pairs and self.takes_other("pairs") else "separate"

    def restated(self, side: Side) -> list[Side]:
        """`9/13 (0.69)` and `9/13 or 0.69` say one value twice, so each is a chain of two."""
        if self.wanted.kind != "number" and not self.wanted.one_value:
            return [side]
        if side.text.endswith((")", "]")) and (found := _IN_BRACKETS.fullmatch(side.text)):
            value, again = found["value"], found["again"]
            has_factors = re.search(r"[\d)] ?\(", value)  # as in 3 (0.4)^2 (0.6)
            is_apart = found["space"] and not has_factors and _are_unlike(value, again)
            is_no_product = found["sign"] or is_apart
            if is_no_product or (self.are_one_value(value, again) and self.takes_other("aside")):
                return [Side(side.link, value), Side("≈", again)]
        elif "or " in side.text and (found := _AFTER_OR.fullmatch(side.text)):
            value, again = found["value"], found["again"] or found["bracketed"]
            if self.are_one_value(value, again, rounded=_are_unlike(value, again)):
                return [Side(side.link, value), Side("≈", again)]
        return [side]

    def are_one_value(self, value: str, again: str, rounded: bool = True) -> bool:
        try:
            one, other = (parse_plain(each, self.dialect("decimal"))[0] for each in (value, again))
        except UnreadableError:
            return False
        return one != other and is_restatement(one, other, rounded)

    def dialect(self, commas: Commas) -> Dialect:
        return Dialect(self.wanted.known, False, commas, self.other, self.wanted.functions)

    def tree(self, text: str, commas: Commas) -> Node:
        tree, doubts = parse_plain(text, self.dialect(commas))
        self.doubts |= doubts
        for word in _MAY_BE_WORD.findall(text):
            strays = names(tree).intersection(word).difference(self.wanted.symbols)
            if strays and (len(word) <= 3 or is_word(word, self.wanted.known)):
                raise UnreadableError(f"'{word}' is not maths. Leave out words and units")
        return tree

    def takes_other(self, doubt: str) -> bool:
        self.doubts.add(doubt)
        return doubt in self.other


def _scaled(tree: Node) -> Node:
    """A multiple or the transpose of a matrix or a vector, worked out."""
    if tree.op == "pow" and tree.args[1] == symbol("T") and tree.args[0].op in _ARRAYS:
        rows = [row.args if row.op in _ARRAYS else (row,) for row in tree.args[0].args]
        if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            return Node("[]", tuple(Node("[]", column) for column in zip(*rows, strict=True)))
    arrays = [arg for arg in tree.args if arg.op in _ARRAYS]
    if tree.op not in ("mul", "neg") or len(arrays) != 1:
        return tree
    (array,) = arrays
    items = (
        Node(tree.op, tuple(item if arg is array else arg for arg in tree.args))
        for item in array.args
    )
    return Node(array.op, tuple(map(_scaled, items)))


def _are_unlike(*numbers: str) -> bool:
    """As a fraction and a decimal are, or a decimal and a percentage. Whole numbers never are."""
    one, other = (re.sub(r"[-\d\s()]", "", number) for number in numbers)
    return bool(one and other) and one != other
