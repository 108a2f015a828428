"""A response's text to its possible meanings. The key's kind guides this; its value never does."""

import re
from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from trainer.marking.kinds.rounding import decimal_of, is_rounding_of
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant, kind_of
from trainer.marking.reading import chains, notation, phrases
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError, UnreadableError
from trainer.maths.evaluate.numeric import Evaluator, as_fraction
from trainer.maths.rules import Rules
from trainer.maths.syntax.cursor import Commas, Dialect
from trainer.maths.syntax.numerals import numeral
from trainer.maths.syntax.parser import MAX_LENGTH, parse
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tokens import tokens
from trainer.maths.syntax.tree import PI, STATEMENTS, Node, apply, infinite_sign, names, over, walk

_PLAIN_NUMBER = re.compile(r"([0-9]+)(?:\.[0-9]+|/([0-9]+))?")
_WORD = re.compile(r"(?<![\w\\])(?:(?=[a-z]*[aeiou])[a-z]{4,}|no|so|if|to|for|the|but)\b", re.I)
_TWO_WAYS = [
    ("recurring", re.compile(r"(-?\d+)[.,](\d+\(\d+\))"), r"\1.\2..."),
    ("lost power", re.compile(r"(-?\d(?:[.,]\d+ ?[x*]| ?x) ?10)(-\d+)"), r"\1^\2"),
]


class Wanted(Struct, frozen=True):
    """All that reading knows of the key."""

    kind: AnswerKind
    symbols: Collection[str] = ()
    """Those that are declared or in the key."""
    variables: Collection[str] = ()
    """Those that are in the key, so cannot be a label."""
    one_value: bool = False
    """Whether an equation is wanted that gives a symbol one value."""
    radians: bool = False
    inverse_trigonometry: bool = False
    functions: Collection[str] = ()


def wanted_by(key: Node, rules: Rules) -> Wanted:
    kind = kind_of(key, rules.kind)
    if key.op == "number":
        return Wanted(kind, rules.symbols)
    nodes = list(walk(key))
    variables = {node.value for node in nodes if node.op == "name"}
    if rules.variable and rules.variable not in (*rules.symbols, *variables):
        raise FormulaError(f"the key has no symbol '{rules.variable}' to be its `variable`")
    solved = subject_of(key) if key.op == "=" else None
    return Wanted(
        kind,
        (*rules.symbols, *sorted(variables)),
        variables,
        one_value=bool(solved and not names(solved[1])),
        radians=PI in nodes,
        functions={node.args[0].value for node in nodes if node.op == "applied"},
        inverse_trigonometry=any(
            node.op[1:4] in ("sin", "cos", "tan", "sec", "cot") for node in nodes
        ),
    )


class Reading(NamedTuple):
    values: tuple[Node, ...]
    """More than one for a chain."""

    def __str__(self) -> str:
        return " = ".join(map(text_of, self.values))


def read(response: str, wanted: Wanted) -> list[Reading]:
    """Every meaning, with the usual one first; none for a blank."""
    if len(response) > MAX_LENGTH:
        raise UnreadableError(f"it is longer than {MAX_LENGTH:,} characters")
    if plain := _PLAIN_NUMBER.fullmatch(response):  # most responses, so they skip the parser
        value = over(numeral(plain[1]), numeral(plain[2])) if plain[2] else numeral(response)
        return [Reading((value,))]
    if wanted.kind == "matrix" and not re.search(r"[\[({;]", response):  # copied from cells
        response = ";".join(response.strip().splitlines())
    text = phrases.bare(response)
    if not text:
        if re.search(r"[^\W_]|[.,;?=]", re.sub(r"\\[a-z]+", "", response)):
            raise UnreadableError("there is no value in it")
        return []
    if "a" in wanted.symbols and not wanted.inverse_trigonometry:
        text = re.sub(r"(?<![A-Za-z])a(?=sin|cos|tan|sec|cot)", "a ", text)
    first = _Reader(wanted, ())
    readings = [first.reading(text)]
    doubts = sorted(first.doubts)
    if len(doubts) > 3:
        raise UnreadableError("it has too many meanings. Add brackets")
    for count in range(1, len(doubts) + 1):
        for other in combinations(doubts, count):
            try:
                readings.append(_Reader(wanted, other).reading(text))
            except UnreadableError:
                continue
    return list({str(each): each for each in readings}.values()) if doubts else readings


class _Reader:
    def __init__(self, wanted: Wanted, other: Collection[str]) -> None:
        self.wanted, self.other = wanted, other
        self.doubts: set[str] = set()

    def reading(self, text: str) -> Reading:
        kind = self.wanted.kind
        if kind in RELATIONAL:
            return Reading(self.statements(text))
        if kind in ("set", "interval"):
            text = notation.respelt_set(text, kind)
            if re.search(r"[<>≈]|!=|\b(?:or|and|in)\b|=.*=", text) and text[0] not in "{⦃":
                return Reading((self.statement(text),))
        pieces = self.links(text, asides=kind == "number")
        while len(pieces) > 1 and self.is_label(pieces[0]):
            del pieces[0]
        if len(pieces) > 1 and self.is_closing_label(pieces[-1]):
            del pieces[-1]
        if kind == "tuple" and re.search(r"=.*(?:[,;]|and).*=", text) and text[0] not in "([":
            labelled = self.tree(text, "separate")
            return Reading((notation.unlabelled(labelled, self.takes_other),))
        return Reading(tuple([self.value(piece) for piece in pieces]))

    def links(self, text: str, asides: bool) -> list[str]:
        *pieces, last = chains.links(text, self.is_label)
        if pieces and not last:
            raise UnreadableError(f"a value is missing after '{text[-20:]}'. Add one")
        if asides and (aside := chains.aside(last)):
            value, again, certain = aside
            if certain or (self.restates(value, again) and self.takes_other("aside")):
                return [*pieces, value, again]
        return [*pieces, last]

    def restates(self, value: str, again: str) -> bool:
        """Whether two numbers that might be a product say the same thing: `0.69 (0.692)`."""
        try:
            trees = [parse(each, self.dialect("decimal"))[0] for each in (value, again)]
            if trees[0] == trees[1] or not all(map(is_constant, trees)):
                return False
            sizes = [as_fraction(Evaluator({}, imaginary=False).constant(tree)) for tree in trees]
        except (UnreadableError, UndefinedError, UndecidedError):
            return False
        typed = zip(sizes, map(decimal_of, reversed(trees)), strict=True)
        return sizes[0] == sizes[1] or any(
            other and other.place < 0 and is_rounding_of(size, other) for size, other in typed
        )

    def is_closing_label(self, piece: str) -> bool:
        """The θ of `9/13 = θ`. A word may deny the value, as in `9/13 is unlikely`."""
        if not piece.isidentifier() or not self.is_label(piece):
            return False
        return len(tokens(piece, self.wanted.symbols, deck=False)) == 2

    def is_label(self, piece: str) -> bool:
        if self.wanted.kind == "tuple" and re.fullmatch(r"\([^\W\d]\w*(?:, ?[^\W\d]\w*)+\)", piece):
            return not self.wanted.variables
        if not chains.looks_like_label(piece) or ("^" in piece and self.wanted.kind == "set"):
            return False
        plain = phrases.as_number(piece) if self.wanted.kind == "number" else piece
        if plain[:1].isdigit():
            return False
        try:
            tree, _ = parse(plain, self.dialect("decimal"))
        except UnreadableError:
            return True
        if tree.op == "constant":
            return not infinite_sign(tree)
        found = names(tree)
        if not found.isdisjoint(self.wanted.variables) and not re.search(r"[(\[{]|\w{3}|/d", piece):
            return False  # a product such as xy, unlike f(x), a word or dy/dx
        return (
            bool(found.difference(self.wanted.variables)) and notation.family_named(piece) is None
        )

    def value(self, text: str) -> Node:
        kind = self.wanted.kind
        if kind == "number":
            angle = r"(.*) rad(?:ians?)?" if self.wanted.radians else r"([-\d.,/ ]+)°"
            text = found[1] if (found := re.fullmatch(angle, text)) else text
            for doubt, pattern, other in _TWO_WAYS:
                if (found := pattern.fullmatch(text)) and self.takes_other(doubt):
                    text = found.expand(other)
            text = phrases.as_number(text)
        if kind in SCALARS:
            letters = self.wanted.symbols if kind == "number" else ("x", *self.wanted.symbols)
            tree = self.tree(phrases.with_letter_signs(text, letters), "decimal")
            if (
                tree.op == ","
                and tree.args[0].op not in STATEMENTS
                and tree.args[1].op in STATEMENTS
            ):
                raise UnreadableError("something follows the comma. Give the value alone")
            return tree
        if kind == "distribution":
            return notation.distribution(
                text, lambda piece: self.tree(piece, "decimal"), self.takes_other
            )
        pairs = re.fullmatch(r"\D*\d+,\d+(?:, -?\d+,\d+)+\D*", text) and self.takes_other("pairs")
        commas: Commas = "decimal" if pairs or (";" in text and kind != "matrix") else "separate"
        if kind in ("matrix", "tuple"):
            return notation.scaled(self.tree(notation.respelt_matrix(text, kind), commas))
        return self.tree(text, commas)

    def statements(self, text: str) -> tuple[Node, ...]:
        """Working before the last step is passed over, unless it gives the symbol a value too."""
        *working, last = chains.steps(text)
        kept = [step for step in working if not self.is_working(step)]
        return tuple(statement for step in (*kept, last) for statement in self.equations(step))

    def is_working(self, step: str) -> bool:
        claim = re.fullmatch(r"(\w+) ?=[-\d./ ]+", step)
        if claim and self.wanted.one_value and claim[1] in self.wanted.variables:
            return False
        return bool(re.search("[=<>]", step))

    def equations(self, text: str) -> tuple[Node, ...]:
        """`x = 9/13 ≈ 0.69` is a chain of two equations."""
        text = notation.respelt_set(text, self.wanted.kind)
        if self.wanted.one_value and not re.search(r"[<>;±]|, |\b(?:or|and)\b", text):
            subject, *values = self.links(text, asides=True)
            if values and subject.strip() and (left := self.tree(subject, "decimal")).op == "name":
                trees = [self.tree(value, "decimal") for value in values]
                if not names(*trees):
                    return tuple(apply("=", left, tree) for tree in trees)
        return (self.statement(text),)

    def statement(self, text: str) -> Node:
        decimals = self.wanted.kind == "inequality" or self.wanted.one_value
        commas: Commas = "decimal" if ";" in text else "outer" if decimals else "separate"
        tree = self.tree(re.sub("[≈~]", "=", text), commas)
        return notation.as_statement(tree, self.wanted.variables, self.takes_other)

    def dialect(self, commas: Commas) -> Dialect:
        return Dialect(self.wanted.symbols, False, commas, self.other, self.wanted.functions)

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
