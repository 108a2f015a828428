"""The text of one value to its tree, in the spellings that the key's kind allows."""

import re
from collections.abc import Collection

from trainer.marking.kinds.rounding import decimal_of, is_rounding_of
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant
from trainer.marking.reading import notation, phrases
from trainer.marking.reading.lines import Piece
from trainer.marking.reading.wanted import Wanted
from trainer.maths.errors import UndecidedError, UndefinedError, UnreadableError
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.syntax.cursor import Commas, Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import STATEMENTS, Node, names

_WORD = re.compile(r"(?<![\w\\])(?:(?=[a-z]*[aeiou])[a-z]{4,}|no|so|if|to|for|the|but)\b", re.I)
_TO = re.compile(r" to | ?\.\. ?(?=[-\d])")
_DASHED = re.compile(r"^(-?[\d.]+ ?%?) ?- ?(-?[\d.]+ ?%?)$")
_ENGINEERS_I = re.compile(r"(?<![A-Za-z_])j(?![A-Za-z_])(?=(\d)?)")
_TWO_WAYS = [
    ("recurring", re.compile(r"(-?\d+)[.,](\d+\(\d+\))"), r"\1.\2..."),
    ("lost power", re.compile(r"(-?\d(?:[.,]\d+ ?[x*]| ?x) ?10)(-\d+)"), r"\1^\2"),
]
_AGAIN = r"(?P<again>-?[\d.,]*\d ?%?|-?\d+/\d+|\\frac ?\{\d+\}\{\d+\})"
_IN_BRACKETS = re.compile(
    r"(?P<value>.*[\d%)}!])(?P<space> ?)[(\[] ?"
    rf"(?P<sign>(?:[=≈~]|i\.e\.,?|(?:or )?(?:about|approx[a-z.]*|roughly)) ?)*{_AGAIN} ?[)\]]"
)
_AFTER_OR = re.compile(rf"(?P<value>.*[\d%)}}!]),? (?:or {_AGAIN}|\(or (?P<bracketed>.*)\))")


class ValueReader:
    """Where text has two meanings it takes the usual one, unless `other` names that doubt."""

    def __init__(self, wanted: Wanted, other: Collection[str]) -> None:
        self.wanted, self.other = wanted, other
        self.known = (*wanted.symbols, wanted.subject) if wanted.subject else wanted.symbols
        self.doubts: set[str] = set()

    def value(self, text: str) -> Node:
        """This is where the text of an answer becomes a value."""
        wanted, kind = self.wanted, self.wanted.kind
        text = notation.respelt_angles(phrases.spoken(text), wanted.radians)
        if notation.says_nothing_fits(text):
            return Node("{}")
        if "j" in text and kind in ("number", "set") and "j" not in self.known:
            text = _ENGINEERS_I.sub(lambda found: "i*" if found[1] else "i", text)
        if kind in SCALARS:
            return self.scalar(text)
        if kind == "range":
            text = _DASHED.sub(r"\1, \2", text)
            return self.statement(
                _TO.sub(", ", text.removeprefix("from ").removeprefix("between "))
            )
        if kind in RELATIONAL or kind in ("set", "interval"):
            return self.statement(text)
        if kind == "distribution":
            return notation.distribution(
                text, lambda piece: self.tree(piece, "decimal"), self.takes_other
            )
        return notation.scaled(self.tree(notation.respelt_matrix(text, kind), self.commas(text)))

    def scalar(self, text: str) -> Node:
        letters = self.wanted.symbols
        if self.wanted.kind == "number":
            for doubt, pattern, other in _TWO_WAYS:
                if (found := pattern.fullmatch(text)) and self.takes_other(doubt):
                    text = found.expand(other)
            text = phrases.as_number(text)
        elif self.wanted.variables:
            letters = ("x", *letters)
        if self.wanted.has_constants:  # Then `2 C2` is no binomial.
            letters = ("C", "P", *letters)
        tree = self.tree(phrases.with_letter_signs(text, letters), "decimal")
        if tree.op == "," and tree.args[0].op not in STATEMENTS and tree.args[1].op in STATEMENTS:
            raise UnreadableError("something follows the comma. Give the value alone")
        return notation.flattened(tree)

    def statement(self, text: str) -> Node:
        """Also a set, an interval or a list of solutions, which may be written as a statement."""
        text = notation.respelt_set(text, self.wanted.kind)
        text = notation.respelt_solutions(re.sub("[≈~]", "=", text))
        tree = self.tree(text, self.commas(text))
        return notation.as_statement(tree, self.wanted.variables, self.takes_other)

    def commas(self, text: str) -> Commas:
        kind = self.wanted.kind
        if ";" in text and kind != "matrix":
            return "decimal"
        if kind in ("inequality", *SCALARS) or self.wanted.one_value:
            return "separate" if re.search(r"=.*\d,\d.*=", text) else "outer"
        pairs = kind != "equation" and re.fullmatch(r"\D*\d+,\d+(?:, -?\d+,\d+)+\D*", text)
        return "decimal" if pairs and self.takes_other("pairs") else "separate"

    def restated(self, piece: Piece) -> list[Piece]:
        """`9/13 (0.69)` and `9/13 or 0.69` say one value twice, so each is a chain of two."""
        if found := _IN_BRACKETS.fullmatch(piece.text):
            value, again = found["value"], found["again"]
            marks = _spelling(value), _spelling(again)
            is_no_product = found["sign"] or (found["space"] and all(marks) and len(set(marks)) > 1)
            if is_no_product or (self.are_one_value(value, again) and self.takes_other("aside")):
                return [Piece(piece.link, value), Piece("≈", again)]
        elif found := _AFTER_OR.fullmatch(piece.text):
            value, again = found["value"], found["again"] or found["bracketed"]
            if self.are_one_value(value, again, rounded=_spelling(value) != _spelling(again)):
                return [Piece(piece.link, value), Piece("≈", again)]
        return [piece]

    def are_one_value(self, value: str, again: str, rounded: bool = True) -> bool:
        try:
            trees = [parse(each, self.dialect("decimal"))[0] for each in (value, again)]
            if trees[0] == trees[1] or not all(map(is_constant, trees)):
                return False
            sizes = list(map(approximate, trees))
        except (UnreadableError, UndefinedError, UndecidedError):
            return False
        typed = zip(sizes, map(decimal_of, reversed(trees)), strict=True)
        return sizes[0] == sizes[1] or any(
            rounded and other and other.place < 0 and is_rounding_of(size, other)
            for size, other in typed
        )

    def dialect(self, commas: Commas) -> Dialect:
        return Dialect(self.known, False, commas, self.other, self.wanted.functions)

    def tree(self, text: str, commas: Commas) -> Node:
        tree, doubts = parse(text, self.dialect(commas))
        self.doubts |= doubts
        for word in _WORD.findall(text):
            strays = names(tree).intersection(word).difference(self.wanted.symbols)
            if len(strays) >= (3 if len(word) > 3 else 1):
                raise UnreadableError(f"'{word}' is not maths. Leave out words and units")
        return tree

    def takes_other(self, doubt: str) -> bool:
        self.doubts.add(doubt)
        return doubt in self.other


def _spelling(text: str) -> str:
    """The signs that tell a fraction from a decimal and a percentage."""
    return re.sub(r"[-\d\s()]", "", text)
