"""The parser's place among the tokens, its depth, its doubts, and how it reports a fault."""

from collections.abc import Collection
from typing import Literal, NoReturn

from msgspec import Struct

from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.tokens import Token, tokens

MAX_DEPTH = 50
Commas = Literal["separate", "outer", "decimal"]


class Dialect(Struct, frozen=True):
    known: Collection[str] = ()
    deck: bool = False
    commas: Commas = "separate"
    """Where a comma between digits is part of a number: nowhere, outside brackets, or anywhere
    but among a function's arguments."""
    other: Collection[str] = ()
    """The doubts to settle the less usual way."""
    functions: Collection[str] = ()
    """The names that stand for an arbitrary function before a bracket, as the f of `f(x)` may."""


class Cursor:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.tokens, self.dialect = tokens(text, dialect.known, dialect.deck), dialect
        self.at, self.next = 0, self.tokens[0]
        self.depth = 0
        self.doubts: set[str] = set()

    def ahead(self, count: int) -> Token:
        return self.tokens[min(self.at + count, len(self.tokens) - 1)]

    def take(self, count: int = 1) -> Token:
        token = self.next
        self.at += count
        self.next = self.tokens[self.at]
        return token

    def accept(self, kind: str) -> bool:
        return self.next.kind == kind and bool(self.take())

    def takes_other(self, doubt: str) -> bool:
        self.doubts.add(doubt)
        return doubt in self.dialect.other

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UnreadableError(f"it is nested more than {MAX_DEPTH} deep")

    def fail(self, fault: str, mend: str = "") -> NoReturn:
        before = self.tokens[max(0, self.at - 6) : self.at]
        shown = "".join(token.as_typed for token in before).strip()[-30:]
        if self.at > 6:
            shown = f"…{shown}"
        where = f"after '{shown}'" if before else "at the start"
        raise UnreadableError(f"{fault} {where}. {mend}" if mend else f"{fault} {where}")
