"""`<<formula>>` in a generator's text, and how its value is written to suit where it stands."""

import re
from functools import lru_cache
from typing import NamedTuple

from trainer.deck.model.latex_spans import in_maths
from trainer.deck.problem import Place
from trainer.deck.variants.formats import FORMATS, written
from trainer.errors import did_you_mean
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.values import Value

_QUOTED = re.compile(r"""\"[^"]*"|'[^']*'""")
INSERTION = re.compile(
    rf"""(?<!\\) <<                                # unless it is escaped
    ( (?> {_QUOTED.pattern} | (?!<<). )*? )      # in quotes, << and >> are only text
    >> (?!>)""",
    re.VERBOSE | re.DOTALL,
)
_FORMAT = re.compile(r"\|\s*([a-z]{3,})(?:\s+(\d{1,2}))?\s*$")  # | decimal 2
_IN_TEXT_COMMAND = re.compile(r"\\text[a-z]*\{[^{}]*$")
_PLAIN_NUMBER = re.compile(r"[\d.]+|\\?[A-Za-z]+")
_SEPARATES = r"""\\(?: [lgn]eq? | [lg]t | approx | equiv | sim | propto | in | to | mid | q?quad
    | right | end | text\w* | \w*arrow | implies | iff )\b"""
"""The commands that do not bind to the value beside them."""
_MULTIPLIES_BEFORE = re.compile(
    rf"""(?: [-−*/×·\d)]                           # a sign, a digit or a bracket
    | (?!{_SEPARATES}) (?<![A-Za-z\\]) \\?[A-Za-z]+  # a whole name or command
    )$""",
    re.VERBOSE,
)
_MULTIPLIES_AFTER = re.compile(rf"[*/×·(\w] | (?!{_SEPARATES}) \\[A-Za-z]", re.VERBOSE)


class Insertion(NamedTuple):
    before: str
    """The text since the last insertion."""
    source: str
    format: str
    digits: int | None
    maths: bool
    following: str
    """The next few characters, which decide whether the value needs brackets."""

    def at(self, text: Place) -> Place:
        return (*text, f"<<{self.source}")


def nested_texts(source: str) -> list[str]:
    """The quoted texts of a formula that have insertions of their own."""
    return [quoted[1:-1] for quoted in _QUOTED.findall(source) if INSERTION.search(quoted)]


@lru_cache(maxsize=1024)
def split(text: str, within_maths: bool = False) -> tuple[list[Insertion], str]:
    """The insertions of a text, and what follows the last one.

    `within_maths` is for a text that is itself inserted between dollar signs.
    """
    if "<<" not in text:
        return [], text
    masked = INSERTION.sub(lambda found: "0" * len(found[0]), text)
    if re.search(r"(?<!\\)<<", masked):
        raise FormulaError(r"a << is never closed. End it with >>, or write \<< for the signs")
    insertions, position, is_maths = [], 0, in_maths(masked)
    for found in INSERTION.finditer(text):
        source, name, digits = found[1], "", None
        if asked := _FORMAT.search(source):
            source, name = source[: asked.start()], asked[1]
            digits = int(asked[2]) if asked[2] else None
            if name not in FORMATS:
                raise FormulaError(f"unknown format '{name}'.{did_you_mean(name, FORMATS)}")
        start = found.start()
        in_text_command = _IN_TEXT_COMMAND.search(masked, max(0, start - 200), start)
        maths = (within_maths or is_maths(start)) and not in_text_command
        following = masked[found.end() : found.end() + 20].lstrip()
        before = text[position:start].replace(r"\<<", "<<")
        insertions.append(Insertion(before, source, name, digits, maths, following))
        position = found.end()
    return insertions, text[position:].replace(r"\<<", "<<")


def insert(so_far: str, value: Value, insertion: Insertion, decimal: bool) -> str:
    """`so_far` with the value added. `decimal` says that the author wrote its inputs that way."""
    text = written(value, insertion.maths, insertion.format, insertion.digits, decimal)
    if not insertion.maths or isinstance(value, str | tuple):
        return so_far + text
    lead, following = so_far.rstrip(), insertion.following
    if lead.endswith(("^", "_")):
        return f"{so_far}{{{text}}}"
    negative, is_sum = text.startswith("-"), bool(getattr(value, "is_Add", False))
    is_raised = following.startswith(("^", "!")) and not _PLAIN_NUMBER.fullmatch(text)
    is_multiplied = ((negative or is_sum) and _MULTIPLIES_BEFORE.search(lead[-20:])) or (
        is_sum and _MULTIPLIES_AFTER.match(following)
    )
    would_join_a_number = lead[-1:].isdigit() and re.match(r"\d|\\frac", text)
    if is_raised or is_multiplied or would_join_a_number:
        return rf"{so_far}\left({text}\right)"
    if negative and lead.endswith("+"):
        return f"{lead[:-1]}- {text[1:].lstrip()}"
    if so_far[-1:].isalpha() and text[:1].isalpha():
        return f"{so_far} {text}"
    return so_far + text
