"""`trainer.compare`: the marker, for a key that is given as text."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any

import msgspec

from trainer.errors import did_you_mean
from trainer.marking.reading import notation
from trainer.marking.reading.phrases import bare
from trainer.marking.typed_maths import KeyedMistake, mark_maths
from trainer.marking.verdict import Verdict
from trainer.maths.errors import FormulaError, UnreadableError
from trainer.maths.rules import Rules, validate_rules
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.normalise import respelt
from trainer.maths.syntax.parser import MAX_LENGTH, parse
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tokens import tokens
from trainer.maths.syntax.tree import STATEMENTS, Node, signs_chosen

_NO_RULES = Rules()


class _Mistake(msgspec.Struct, forbid_unknown_fields=True):
    answer: str | int | float
    id: str = "mistake"
    feedback: str = ""
    score: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.0


def compare(answer: str, response: str, **options: Any) -> Verdict:
    """Mark a response against a key. The options are a `math` card's marking keys.

    A fault in the key or the options raises `FormulaError`. No response raises anything.
    """
    listed = options.pop("mistakes", None)
    rules = _rules(options) if options else _NO_RULES
    symbols = tuple(rules.symbols)
    answer, response = str(answer), "" if response is None else str(response)
    functions = _functions(answer, response, symbols)
    mistakes = []
    for each in _converted(listed, list[_Mistake]) if listed else ():
        value, _ = _key(str(each.answer), symbols, functions)
        mistakes.append(KeyedMistake(each.id, value, each.feedback.__str__, each.score))
    key, ambiguous = _key(answer, symbols, functions)
    if ambiguous and response.split() == answer.split():
        response = text_of(key)
    return mark_maths(key, response, rules, mistakes)


def _rules(options: dict[str, Any]) -> Rules:
    for name in options.keys() - Rules.__struct_fields__:
        hint = did_you_mean(name, (*Rules.__struct_fields__, "mistakes"))
        raise FormulaError(f"unknown option '{name}'.{hint}")
    given = {name: value for name, value in options.items() if value is not None}
    if "tolerance" in given:
        given["tolerance"] = str(given["tolerance"])
    rules: Rules = _converted(given, Rules)
    validate_rules(rules)
    return rules


def _converted(given: object, wanted: Any) -> Any:
    try:
        return msgspec.convert(given, wanted, strict=False)
    except msgspec.ValidationError as error:
        raise FormulaError(f"bad option: {error}") from None


def _functions(answer: str, response: str, symbols: tuple[str, ...]) -> tuple[str, ...]:
    """An undeclared f, g or h is a function, unless the key or the response uses it as a value."""
    letters = set(re.findall(r"([fgh])(?:\\left)?\(", answer)).difference(symbols)
    for text in (answer, response[:MAX_LENGTH]) if letters else ():
        with suppress(UnreadableError):  # reported when it is read
            uses = pairwise(tokens(bare(text), symbols, deck=False))
            letters -= {use.text for use, after in uses if after.kind != "("}
    return tuple(sorted(letters))


@lru_cache(maxsize=1024)
def _key(text: str, symbols: tuple[str, ...], functions: tuple[str, ...]) -> tuple[Node, bool]:
    """The key in its usual meaning, and whether it has another."""
    plain, dialect = respelt(text).strip(), Dialect(symbols, commas="outer", functions=functions)
    try:
        tree, doubts = parse(notation.respelt_key(plain), dialect)
    except UnreadableError as error:
        raise FormulaError(f"the key cannot be read: {error}") from None
    if tree.op in STATEMENTS or (tree.op == "," and tree.args[0].op in STATEMENTS):
        tree = notation.as_statement(tree, (), lambda doubt: False)
    elif tree.op != "{}" and len(cases := signs_chosen(tree)) > 1:
        tree = Node("{}", tuple(cases))
    return tree, bool(doubts)
