"""A cursor in a formula's source, which takes rows, arguments and single nodes from it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from trainer.display.latex import vocabulary
from trainer.display.latex.lettering import in_font
from trainer.display.latex.rows import RowBuilder
from trainer.display.latex.tree import NOTHING, Array, Atom, Binomial, Fraction, Group, Node, Row
from trainer.display.text import shortened
from trainer.errors import did_you_mean

DEEPEST = 50  # levels of braces and brackets

_NUMBER = re.compile(r"\d*(?:(?:\.|\{,\}|,(?=\d{3}(?!\d)))\d+)*")
"""Digits, parted by a point, by `{,}`, or by a comma that has exactly three after it."""
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
"""A group in braces, nested up to three deep."""
_LETTERS = re.compile(r"[a-zA-Z]*")
_ROW_ENDS = {"", "}", "&", "\\\\", r"\cr", r"\newline", r"\right", r"\end"}
_INFIXES: dict[str, Callable[[Row, Row], Node]] = {
    r"\over": Fraction,
    r"\choose": Binomial,
    r"\atop": lambda top, bottom: Array(((top,), (bottom,)), "lines", "c"),
}


class Unknown(NamedTuple):
    """An unknown command. Finding the nearest known one waits until the problem is shown."""

    name: str
    structures: Iterable[str]

    def __str__(self) -> str:
        known = sorted({*vocabulary.COMMANDS, *self.structures})
        nearest = did_you_mean(self.name, known).replace("'", "'\\", 1)
        return f"unknown LaTeX command '\\{self.name}'.{nearest}"


class TooDeepError(Exception):
    pass


class Reader:
    """A cursor in a formula, with a method for each thing that a command can take from it."""

    def __init__(self, source: str, structures: Mapping[str, "Structure"]) -> None:
        self.source, self.structures = source, structures
        self.position = 0
        self.font = "maths"
        self.depth = 0
        self.awaited: list[str] = []  # the tokens that would end the rows now open
        self.problems: list[str | Unknown] = []

    def peek(self) -> str:
        return self._next()[1]

    def take(self) -> str:
        token = self._next()
        self.position = token.end()
        return token[1]

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def match(self, pattern: re.Pattern[str] | str) -> str:
        """Takes what the pattern matches here, which may be nothing."""
        found = re.compile(pattern).match(self.source, self.position)
        self.position = found.end() if found else self.position
        return found[0] if found else ""

    def insert(self, latex: str) -> None:
        """To be read next."""
        self.source = self.source[: self.position] + latex + self.source[self.position :]

    def complain(self, problem: str) -> None:
        excerpt = " ".join(self.source.split())
        self.problems.append(f"{problem} in '{shortened(excerpt, 40)}'.")

    def formula(self) -> Row:
        rows = self.cells("")
        if len(rows) == 1 and len(rows[0]) == 1:
            return rows[0][0]
        return (Array(rows, "aligned", "rl") if "&" in self.source else Array(rows, "lines", "l"),)

    def cells(self, end: str) -> tuple[tuple[Row, ...], ...]:
        """Rows parted by \\\\, of cells parted by &."""
        rows: list[list[Row]] = [[]]
        while True:
            if self.accept(r"\hline"):
                rows.insert(-1, [])
            rows[-1].append(self.row(end, "&", "\\\\", r"\cr", r"\newline"))
            if self.accept("\\\\") or self.accept(r"\cr") or self.accept(r"\newline"):
                self.match(r"\[-?[\d.]+ ?[a-z]{2}\]")
                rows.append([])
            elif not self.accept("&"):
                return tuple(tuple(row) for row in rows if any(row) or not row) or (((),),)

    def row(self, *ends: str) -> Row:
        """Nodes up to one of the ends, or to where something further out closes."""
        builder, font, depth = RowBuilder(), self.font, self.depth
        self.awaited.append(ends[0])
        infix, top = None, builder.finish()
        while (token := self.peek()) not in ends and not self._closes_outer(token):
            self.depth = depth + len(builder.openers)
            if token in ("^", "_"):
                builder.attach(self.argument(self.take()), above=token == "^")
            elif token in (r"\limits", r"\nolimits"):
                builder.set_limits(self.take() == r"\limits")
            elif token in _INFIXES and not infix:
                infix, top, builder = _INFIXES[self.take()], builder.finish(), RowBuilder()
            elif node := self.node():
                builder.add(node)
        self.awaited.pop()
        self.font, self.depth = font, depth
        return (infix(top, builder.finish()),) if infix else builder.finish()

    def argument(self, command: str, font: str | None = None) -> Row:
        """A group in braces, or else a single token."""
        if self.peek() in _ROW_ENDS or self.peek() in ("^", "_"):
            self.complain(f"'{command}' is missing an argument")
            return (Atom("□"),)
        outer, self.font = self.font, font or self.font
        node = self.node(single=True)
        self.font = outer
        if isinstance(node, Group):
            return node.body
        return (node,) if node and node != NOTHING else ()

    def optional(self) -> Row:
        """An argument in square brackets, if there is one."""
        row = self.row("]") if self.accept("[") else ()
        self.accept("]")
        return row

    def verbatim(self) -> str:
        """An argument that is a name or a length, not maths."""
        return self.match(rf"\s*{_GROUP}").strip()[1:-1].strip()

    def node(self, single: bool = False) -> Node | None:
        if self.depth > DEEPEST:
            raise TooDeepError
        self.depth += 1
        node = self._node(self.take(), single)
        self.depth -= 1
        return node

    def _node(self, token: str, single: bool) -> Node | None:
        if token == "{":
            return _grouped(self._braced())
        if token in _ROW_ENDS:
            closes = token in ("}", r"\right", r"\end")
            self.complain(f"'{token}' has nothing to close" if closes else f"stray '{token}'")
            return Atom(token, "word")
        if token.startswith("\\"):
            return self._command(token[1:])
        if token.isdecimal() or (token == "." and self.source[self.position :][:1].isdecimal()):
            digits = token if single else token + self.match(_NUMBER).replace("{,}", ",")
            return Atom(in_font(digits, self.font), "number")
        if token in vocabulary.CHARACTERS:
            return vocabulary.CHARACTERS[token]
        if "\U0001d400" <= token <= "\U0001d7ff":  # 𝐱, 𝔼 and their like
            font = "maths" if "MATHEMATICAL ITALIC" in unicodedata.name(token, "") else "bold"
            return Atom(in_font(unicodedata.normalize("NFKC", token), font))
        if self.font in ("upright", "italic") and token.isalpha() and not single:
            token += self.match(_LETTERS)
        text = in_font(token, self.font) + self.match("[\u0300-\u036f\u20d7]*")
        return Atom(text, "word" if len(token) > 1 else "symbol")

    def _command(self, name: str) -> Node | None:
        if atom := vocabulary.SYMBOLS.get(name):
            lettered = atom.kind == "symbol" and "bold" in self.font
            return Atom(in_font(atom.text, "bold")) if lettered else atom
        if name in self.structures:
            return self.structures[name](self, name)
        if name in vocabulary.FONT_SWITCHES:
            self.font = vocabulary.FONTS[name]
        elif name in vocabulary.FONTS:
            return _grouped(self.argument(f"\\{name}", vocabulary.FONTS[name]))
        elif name in vocabulary.TEXT_FONTS:
            return _grouped(self._text(name))
        elif name in vocabulary.IGNORED_WITH_ARGUMENT:
            self.verbatim()
        elif name not in vocabulary.IGNORED:
            self.problems.append(Unknown(name, self.structures))
            arguments = self.match(f"(?:{_GROUP})*")
            return Atom(" ".join(f"\\{name}{arguments}".split()), "word")
        return None

    def _braced(self) -> Row:
        row = self.row("}")
        if not self.accept("}"):
            self.complain("a '{' is never closed")
        return row

    def _text(self, name: str) -> Row:
        """The argument of \\text and its kin, where spaces count and $ leads back into maths."""
        font = vocabulary.TEXT_FONTS[name]
        if not self.accept("{"):
            return self.argument(f"\\{name}", font)
        nodes: list[Node] = []
        braces = 1
        while braces:
            if words := self.match(r"(?:[^\\{}$]|\\[ %&#_${}])+"):
                words = re.sub(r"\\(.)", r"\1", re.sub(r"[\s~]+", " ", words))
                before, words, after = words.partition(words.strip() or " ")
                if before:
                    nodes.append(Atom(" ", "space"))
                nodes.append(Atom(in_font(words, font), "word" if words.strip() else "space"))
                if after:
                    nodes.append(Atom(" ", "space"))
            elif self.match(r"\$(?=[^$]*\$)"):
                nodes += self.row("$")
                self.accept("$")
            elif brace := self.match("[{}]"):
                braces += 1 if brace == "{" else -1
            elif not self.peek():
                self.complain("a '{' is never closed")
                break
            elif node := self.node():
                nodes += node.body if isinstance(node, Group) else [node]
        return tuple(nodes)

    def _closes_outer(self, token: str) -> bool:
        return not token or (token in _ROW_ENDS and token in self.awaited)

    def _next(self) -> re.Match[str]:
        token = vocabulary.TOKEN.match(self.source, self.position)
        assert token  # the pattern matches the empty string
        return token


Structure = Callable[[Reader, str], Node | None]
"""Takes a command's arguments from the reader, and builds its node."""


def _grouped(row: Row) -> Node:
    """Braces round one atom leave it as it is, as in `(1-x {)}^3`; but `{,}` is unspaced."""
    if len(row) == 1 and isinstance(atom := row[0], Atom):
        return atom._replace(kind="postfix") if atom.kind == "comma" else atom
    return Group(row) if row else NOTHING
