"""Macros that a formula defines, as `\\newcommand{\\RR}{\\mathbb{R}}` does, written out."""

import re
from typing import NamedTuple

from trainer.display.latex.vocabulary import TOKEN

MAX_EXPANSIONS = 500
LONGEST = 20_000

_DEFINITION = re.compile(
    r"""\\ (?P<kind> (?:re)?newcommand | providecommand | g?def | let | DeclareMathOperator )
    (?P<star>\*?) \s*
    (?: \{\s*(?P<braced>\\[a-zA-Z]+)\s*\} | (?P<bare>\\[a-zA-Z]+) ) \s* =?  # the name
    (?: \[(?P<count>\d)\] \s* (?:\[(?P<default>[^][]*)\])?  # LaTeX's arguments: [2][default]
      | (?P<listed>(?:\#\d)*) )  # or TeX's: #1#2""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\[a-zA-Z]+|\\.")
_OPTIONAL = re.compile(r"\s*\[([^][]*)\]")


class _Macro(NamedTuple):
    body: str
    arguments: int
    default: str | None
    """Makes the first argument optional."""


class Macros:
    def __init__(self, definitions: str = "") -> None:
        """Whatever else `definitions` holds is passed over."""
        self._known: dict[str, _Macro] = {}
        for found in _DEFINITION.finditer(definitions):
            self._define(found)

    def expanded(self, formula: str) -> str:
        """Without its definitions, which are kept. A macro that never ends stays as it is."""
        source, at, expansions = formula, 0, 0
        while command := _COMMAND.search(source, at):
            at = command.start()
            if definition := _DEFINITION.match(source, at):
                source = source[:at] + source[self._define(definition) :]
            elif macro := self._known.get(command[0]):
                body, end = _applied(macro, source, command.end())
                source = _joined(_joined(source[:at], body), source[end:])
                expansions += 1
                if expansions > MAX_EXPANSIONS or len(source) > LONGEST:
                    return formula
            else:
                at = command.end()
        return source

    def _define(self, found: re.Match[str]) -> int:
        """Gives the position at which the definition ends."""
        body, end = _argument(found.string, found.end())
        if found["kind"] == "DeclareMathOperator":
            body = rf"\operatorname{found['star']}{{{body}}}"
        arguments = int(found["count"] or len(found["listed"] or "") // 2)
        self._known[found["braced"] or found["bare"]] = _Macro(body, arguments, found["default"])
        return end


def definitions_in(text: str) -> str:
    """Its definitions, and nothing else."""
    found = _DEFINITION.finditer(text)
    return "".join(text[each.start() : _argument(text, each.end())[1]] for each in found)


def _joined(left: str, right: str) -> str:
    runs_on = right[:1].isalpha() and re.search(r"\\[a-zA-Z]+\Z", left[-40:])
    return f"{left} {right}" if runs_on else left + right


def _applied(macro: _Macro, source: str, at: int) -> tuple[str, int]:
    """Its body with the arguments that start at a position, and where they end."""
    given: list[str] = []
    if macro.default is not None:
        optional = _OPTIONAL.match(source, at)
        given.append(optional[1] if optional else macro.default)
        at = optional.end() if optional else at
    while len(given) < macro.arguments:
        argument, at = _argument(source, at)
        given.append(argument)
    values = {f"#{number}": value for number, value in enumerate(given, 1)}
    body = re.sub(r"(\\[a-zA-Z]+)#", r"\1 #", macro.body)  # so that no argument joins a name
    return re.sub(r"#\d", lambda found: values.get(found[0], found[0]), body), at


def _argument(source: str, at: int) -> tuple[str, int]:
    """A group without its braces, or else one token, and where it ends."""
    depth = 0
    for token in TOKEN.finditer(source, at, at + LONGEST):
        depth += (token[1] == "{") - (token[1] == "}")
        if depth <= 0:
            break
    text = source[at : token.end()].strip()
    return text[1:].removesuffix("}") if text.startswith("{") else text, token.end()
