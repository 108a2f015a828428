"""A response's text to its lines. The key's kind guides this; its value never does."""

import re
from collections.abc import Collection
from itertools import combinations
from string import ascii_letters

from trainer.marking.kinds.rounding import is_true_rounding
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant
from trainer.marking.reading import labels, notation, phrases
from trainer.marking.reading.line import Label, Line
from trainer.marking.reading.lines import (
    Piece,
    link_of,
    outside_brackets,
    semicolons_as_breaks,
    split_chain,
    split_lines,
)
from trainer.marking.reading.values import ValueReader
from trainer.marking.reading.wanted import Wanted
from trainer.maths.errors import UndecidedError, UndefinedError, UnreadableError
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.syntax.normalise import GREEK
from trainer.maths.syntax.numerals import numeral
from trainer.maths.syntax.parser import MAX_LENGTH, parse
from trainer.maths.syntax.tree import SEQUENCES, ZERO, Node, infinite_sign, names, over, symbol

Reading = tuple[Line, ...]
MAX_DOUBTS = 3

_PLAIN_NUMBER = re.compile(r"(-?)([0-9]+\.[0-9]+$|[0-9]+)(?:/([0-9]+))?")
_SYMBOLS = {letter: letter for letter in ascii_letters if letter not in "ei"}
_SYMBOLS |= {
    text: name for letter, name in GREEK.items() for text in (letter, name) if name != "pi"
}
_ENDS_A_CLAUSE = re.compile(r"(?:ing|\bget|\bset|\blet|gives|have|now|then|=.*)$", re.IGNORECASE)
_STATEMENT = re.compile(
    r"^[^<].*[<>]|(?:[^\d]|[^\W\d][^=]*)!=|=/=|\b(?:not)?in (?:[(\[\]{⦃]|R\b)"
    r"|=.*(?:;|,(?!\d+(?![\d.]*[^\W\d])))[^=≈]*(?:[^\W\d]|□)[^=≈]*[=≈]"
    r"|=.*(?:\b(?i:or|and)\b|&)(?! about| approx| roughly)[^=≈]+="
)


def read(response: str, wanted: Wanted) -> list[Reading]:
    """Every meaning, with the usual one first; none for a blank.

    Raises `UnreadableError` only past a limit. A line that cannot be read has a `fault`.
    """
    if len(response) > MAX_LENGTH:
        raise UnreadableError(f"it is longer than {MAX_LENGTH:,} characters")
    if plain := _plain_number(response):
        return [(plain,)]
    if wanted.kind == "matrix" and not re.search(r"[\[({;=]", response):  # copied from cells
        response = ";".join(response.strip().splitlines())
    if wanted.kind in SCALARS and ";" in response:
        response = semicolons_as_breaks(response)
    texts = split_lines(response, wanted.kind in ("inequality", "interval"))
    if len(texts) == 1 and _is_blank(texts[0]):
        return []
    usual = _LineReader(wanted, ())
    readings = [usual.lines(texts)]
    doubts = sorted(usual.doubts)
    if len(doubts) > MAX_DOUBTS:
        raise UnreadableError("it has too many meanings. Add brackets")
    for count in range(1, len(doubts) + 1):
        for other in combinations(doubts, count):
            reading = _LineReader(wanted, other).lines(texts)
            if all(line.values or not first.values for line, first in zip(reading, readings[0])):  # noqa: B905
                readings.append(reading)
    return list(dict.fromkeys(readings)) if doubts else readings


def _plain_number(response: str) -> Line | None:
    """Most responses are a decimal or a fraction, and so can skip the parser."""
    plain = _PLAIN_NUMBER.fullmatch(response)
    if not plain:
        return None
    sign, top, bottom = plain.groups()
    value = over(numeral(top), numeral(bottom)) if bottom else numeral(top)
    return Line(response, (Node("neg", (value,)) if sign else value,))


def _is_blank(text: str) -> bool:
    has_content = re.search(r"[^\W_]|[.,;?=]", re.sub(r"\\[a-z]+", "", text))
    return not has_content and not phrases.bare(text)[1]


def _without_roundings(statement: Node) -> Node:
    """`x = 1/3 ≈ 0.33 or x = 2` says no more than `x = 1/3 or x = 2`."""
    if statement.op in ("and", "or"):
        return Node(statement.op, tuple(map(_without_roundings, statement.args)))
    if statement.op != "chain" or any(link.op != "=" for link in statement.args):
        return statement
    first, *others = (link.args[1] for link in statement.args)
    if not all(map(is_constant, (first, *others))):
        return statement
    try:
        value = approximate(first)
        is_true = all(
            approximate(each) == value or is_true_rounding(value, each) for each in others
        )
    except (UndefinedError, UndecidedError):
        return statement
    return statement.args[0] if is_true else statement


class _LineReader(ValueReader):
    def __init__(self, wanted: Wanted, other: Collection[str]) -> None:
        super().__init__(wanted, other)
        self.is_first = True

    def lines(self, texts: list[str]) -> Reading:
        lines = []
        for text in texts:
            try:
                lines.append(self.line(text))
            except UnreadableError as error:
                lines.append(Line(text, fault=str(error)))
            self.is_first = False
        return tuple(lines)

    def line(self, typed: str) -> Line:
        opening, text = phrases.bare(typed)
        if not text:
            raise UnreadableError("there is no value in it")
        if self.wanted.kind in SCALARS and phrases.says_no_value(text):
            return Line(typed, fault="it gives no value", denies_value=True)
        if "a" in self.wanted.symbols and not self.wanted.inverse_trigonometry:
            text = re.sub(r"(?<![A-Za-z])a(?=sin|cos|tan|sec|cot)", "a ", text)
        if re.fullmatch("[a-z]'", slope := self.wanted.solved_for or ""):  # dy/dx is y'.
            text = re.sub(rf"^d{slope[0]} ?/ ?d[a-z]\b", slope, text)
        remark = ""
        if " " in text or ":" in text:
            remark, text = self.remark(labels.without_reason(text, self.known))
        if self.is_statement(text):
            return Line(typed, (self.labelled_statement(text),), remark=remark)
        pieces = self.pieces(text)
        pieces[0] = Piece(pieces[0].link or link_of(opening), pieces[0].text)
        if len(pieces) > 1 and phrases.says_it_is_rounded(typed):
            pieces[-1] = Piece("≈", pieces[-1].text)
        label = None
        if len(pieces) > 1 and (self.is_first or not pieces[0].link):
            label, pieces = self.label(pieces)
        formulas, pieces = self.formulas(label, pieces) if label else ((), pieces)
        if label and len(pieces) == 1 and self.is_quoted(pieces[0].text):
            formulas = (*formulas, pieces[0].text)
            return Line(
                typed, (), (pieces[0].link,), label, remark, formulas, "it has no value yet"
            )
        values = tuple([self.value(piece.text) for piece in pieces])
        if (
            " " in text
            and names(values[-1])
            and labels.is_sentence(pieces[-1].text, text, self.known)
        ):
            raise UnreadableError("there is no value in it")
        links = tuple([piece.link for piece in pieces])
        return Line(typed, values, links, label, remark, formulas)

    def is_quoted(self, text: str) -> bool:
        """Whether it is a rule such as `P(D|θ)P(θ)`, which only a person can check."""
        return (
            self.wanted.kind not in RELATIONAL
            and bool(re.search(r"[A-Zp] ?[(\[]", text))
            and labels.is_notation(text, self.known)
        )

    def remark(self, text: str) -> tuple[str, str]:
        """The words before a colon, or before algebra, and then the rest."""
        if notation.says_everything_fits(text):
            return "", text
        head, colon, _ = outside_brackets(text).partition(":")
        before, after = text[: len(head)].strip(), text[len(head) + 1 :].strip()
        if colon and after and after[0] != "=" and self.is_heading(before, after):
            return before, after
        words, rest = labels.leading_words(text, self.known)
        if words and rest and not labels.is_doubted(words) and self.follows_words(words, rest):
            return words, rest
        return "", text

    def is_heading(self, before: str, after: str) -> bool:
        """Whether a colon ends words or a name, and is not the sign of a ratio."""
        if labels.is_doubted(before) or before in ("", "pi", "π", "e"):
            return False
        cites_equations = bool(re.search(r"\(\d\)", before))  # as `(1) + (2):` does
        if "=" in after and (cites_equations or labels.has_words(before, self.known)):
            return True
        return "=" not in before and bool(self.name(before))

    def follows_words(self, words: str, rest: str) -> bool:
        """Whether maths starts here. In `variance of X = 3` the X is still part of the name."""
        if phrases.spoken(f"{words} {rest}") != f"{words} {phrases.spoken(rest)}":
            return False
        first, *others = split_chain(rest)
        if first.link or labels.has_words(first.text, self.known):
            return False
        try:
            tree = self.parsed(first.text)
        except UnreadableError:
            return bool(others) and bool(labels.differentiated(first.text))
        if others and labels.may_be_name(first.text):
            return bool(_ENDS_A_CLAUSE.search(words))
        return bool(names(tree)) and notation.family_named(f"{words} {rest}") is None

    def is_statement(self, text: str) -> bool:
        """Whether it is an inequality, a system or a list of solutions, and so is not a chain."""
        if not re.search(r"[<>=]|[a-z]{2} ", text):
            return False
        visible = outside_brackets(text)
        head, link, rest = visible.partition("=")
        if not (link and labels.has_words(head, self.known)):
            head = phrases.spoken(head)
        return bool(_STATEMENT.search(head + link + rest)) and not re.search("= ?<.*>$", visible)

    def labelled_statement(self, text: str) -> Node:
        text = phrases.spoken(text)
        text = notation.respelt_angles(text, self.wanted.radians)
        if self.wanted.kind == "tuple":
            listed = notation.unlabelled(self.tree(text, "separate"), self.takes_other)
            return notation.as_statement(listed, (), self.takes_other)
        statement = _without_roundings(self.statement(text))
        return notation.as_statement(statement, self.wanted.variables, self.takes_other)

    def pieces(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        for piece in split_chain(text):
            if piece.link == ":" and pieces:  # a ratio
                piece = Piece(pieces[-1].link, f"{pieces.pop().text}:{piece.text}")
            pieces.append(piece)
        if not pieces[-1].text:
            raise UnreadableError(f"a value is missing after '{text[-20:]}'. Add one")
        if self.wanted.kind == "number" or self.wanted.one_value:
            pieces[-1:] = self.restated(pieces[-1])
        return pieces

    def label(self, pieces: list[Piece]) -> tuple[Label | None, list[Piece]]:
        """The name that a chain gives its value, first or last, and the pieces that are left."""
        first, *rest = pieces
        if label := self.name(first.text) or self.formula_as_name(first.text, rest):
            return label, rest
        closing = self.name(rest[-1].text) if rest[-1].text.isidentifier() else None
        if closing and closing.symbol:  # a word may deny the value, as in `9/13 is unlikely`
            return closing, [Piece(rest[-1].link, first.text), *rest[:-1]]
        return None, pieces

    def name(self, text: str) -> Label | None:
        """None for the side of an equation that is still to be solved, or for a value."""
        wanted = self.wanted
        if text[0].isdigit() and " " not in text:
            return None
        if text in _SYMBOLS and (wanted.kind in RELATIONAL or not wanted.variables):  # most labels
            return Label(text, symbol(_SYMBOLS[text]))
        if operator := labels.differentiated(text):
            is_name = re.search(r"(?<![^\W\d])[^\W\d]\([^\W\d]+\)$", operator[1])  # as f(x) is
            return Label(text, operand=None if is_name else self.algebra(operator[1]))
        if labels.names_a_move(text) and "d" not in self.known:
            return Label(text)
        if wanted.kind == "tuple" and re.fullmatch(r"\([^\W\d]\w*(?:, ?[^\W\d]\w*)+\)", text):
            return None if wanted.variables else Label(text)
        if not labels.may_be_name(text):
            return None
        if re.fullmatch(r"\d[^A-Za-z]*", phrases.as_number(phrases.spoken(text))):  # "one half"
            return None
        if wanted.solved_for and re.fullmatch(
            rf"(?:{re.escape(wanted.solved_for)}|f)\([^\W\d]\)", text
        ):
            return Label(text, symbol(wanted.solved_for))
        tree = self.algebra(re.sub(r"\^?(?:\*|\\star)$", "", text))
        return self.algebraic_name(text, tree) if tree else Label(text)

    def algebraic_name(self, text: str, tree: Node) -> Label | None:
        """For text that also reads as algebra, as `σ^2`, `L(θ)` and `2x` do."""
        wanted = self.wanted
        if tree.op == "constant":
            return None if infinite_sign(tree) else Label(text)
        if not names(tree) or not labels.is_name(tree) or notation.family_named(text):
            return None
        if wanted.kind in RELATIONAL:
            return Label(text, tree)
        if tree.op == "applied":  # such as Var(3X), whose rules are not known
            return Label(text)
        if re.search(r"(?<![^\W\d])[^\W\d]'*[(\[]", text) and names(tree) - {*wanted.variables}:
            return Label(text)  # a function, such as L(θ)
        return Label(text, tree) if names(tree).isdisjoint(wanted.variables) else None

    def formula_as_name(self, text: str, rest: list[Piece]) -> Label | None:
        """`(a - 1)/(a + b - 2) = 9/13` quotes a formula, which is no equation to solve."""
        if not re.search(r"[^\W\d]", text):
            return None
        if labels.is_notation(text, self.known):
            # `1 - P(A) = 3/4` is still to be solved, unless its numbers are then put in.
            others = re.sub(r"\w+ ?[(\[]□*[)\]](?:\^\(?2\)?)?", "", outside_brackets(text))
            is_quoted = len(rest) > 1 or not re.search(r"\w", others)
            return Label(text) if is_quoted and not labels.is_doubted(text) else None
        tree, value = self.algebra(text), self.algebra(rest[-1].text)
        if tree is None or value is None or names(value) or self.wanted.kind in RELATIONAL:
            return None
        quoted = len(names(tree)) > 1 and names(tree).isdisjoint(self.known)
        return Label(text, tree) if quoted and tree.op not in ("add", *SEQUENCES) else None

    def formulas(
        self, label: Label, pieces: list[Piece]
    ) -> tuple[tuple[Node | str, ...], list[Piece]]:
        """What is passed over after a label, and the pieces that are left."""
        passed: list[Node | str] = []
        while len(pieces) > 1 and (formula := self.formula(pieces[0].text, label, pieces[-1].text)):
            passed.append(formula)
            pieces = pieces[1:]
        return tuple(passed), pieces

    def formula(self, text: str, label: Label, last: str) -> Node | str | None:
        """Another name, or a formula in a letter that neither the card nor the value has."""
        if labels.is_notation(text, self.known):
            return text
        tree, value = self.algebra(text), self.algebra(last)
        if tree is None:
            is_in_words = labels.has_words(text, self.known) and not re.search(r"\d", text)
            return text if self.name(text) or (is_in_words and "/" in text) else None
        if tree.op == "name" and tree.value == self.wanted.subject:
            return tree
        if value is not None and value.value == ZERO.value and not label.symbol:
            return None  # it is being set to zero
        in_label = re.findall(r"(?<=[(d])[^\W\d](?=[)|])", label.text)
        known = {*self.known, *names(*filter(None, [value, *map(self.algebra, in_label)]))}
        return tree if names(tree) - known else None

    def algebra(self, text: str) -> Node | None:
        """The text as a tree, unless it is words or a notation that is not arithmetic."""
        if labels.has_words(text, self.known) or labels.is_notation(text, self.known):
            return None
        try:
            return self.parsed(text)
        except UnreadableError:
            return None

    def parsed(self, text: str) -> Node:
        """For a look at what the text is. Its doubts count only once it is read as a value."""
        return parse(phrases.with_letter_signs(text, self.wanted.symbols), self.dialect("outer"))[0]
