"""`trainer.compare` and `trainer.check_working`: the marker, for callers who have only text."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from trainer.errors import did_you_mean
from trainer.marking.judge import KeyedMistake
from trainer.marking.many_answers import Condition, mark_against
from trainer.marking.reading.phrases import says_no_value, unwrapped
from trainer.marking.reading.spellings import as_set
from trainer.marking.reading.statements import as_statement
from trainer.marking.typed_maths import checked_lines
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.maths.errors import FormulaError, UndefinedError, UnreadableError
from trainer.maths.evaluate.convert import as_rational, tree_of
from trainer.maths.evaluate.read_domain import functions_among
from trainer.maths.evaluate.values import NO_VALUE
from trainer.maths.formula import compile_formula
from trainer.maths.rules import (
    MARKING_KEYS,
    Rules,
    tolerance_formula,
    tolerance_text,
    validate_rules,
)
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.normalise import respelt
from trainer.maths.syntax.parser import MAX_LENGTH, parse_plain
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tokens import tokens
from trainer.maths.syntax.tree import STATEMENTS, Node, signs_chosen

_NO_RULES = Rules()
_FRACTION = re.compile(r"-?[0-9]{1,9}/[1-9][0-9]{0,8}")
_IN_DEGREES = re.compile(r"-?[\d.]+°")
_LIST = re.compile(r"\d,\d+,\d")  # 1,2,3
_THOUSANDS = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")  # 1,234,567
_INTERVAL = re.compile(r"[∞,].*[)\[\]]")  # the end of [0, 1[
_FUNCTION_CALL = re.compile(r"([fgh])'*(?:\\left)?\(")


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
    accepted = options.pop("accept", None) or []
    rules = _rules(options) if options else _NO_RULES
    symbols = tuple(rules.symbols)
    answer, response = str(answer), "" if response is None else str(response)
    functions = (*functions_among(rules.symbols), *_functions(answer, response, symbols))
    mistakes = []
    for each in _converted(listed, list[_Mistake]) if listed else ():
        value, _ = _key(str(each.answer), symbols, functions)
        mistakes.append(KeyedMistake(each.id, value, each.feedback.__str__, each.score))
    key, ambiguous = _key(answer, symbols, functions)
    if ambiguous and response.split() == answer.split():
        response = text_of(key)
    if not isinstance(accepted, list | tuple):
        accepted = [accepted]
    others = [_key(str(other), symbols, functions)[0] for other in accepted]
    condition = _condition(rules) if rules.satisfies else None
    if answer.rstrip().endswith("°") and not rules.unit and re.search(r"rad|pi|π", response):
        rules = replace(rules, unit="degree")
        response = response if "rad" in response else f"{response} rad"
    return mark_against([key, *others], response, rules, mistakes, condition)


def check_working(text: str, **options: Any) -> list[CheckedLine]:
    """Check that each line follows from those before it. The options are the marking keys.

    A fault in the options raises `FormulaError`. Text over a limit gives one `unchecked` step.
    """
    return checked_lines("" if text is None else str(text), _rules(options))


def _rules(options: dict[str, Any]) -> Rules:
    for name in options.keys() - MARKING_KEYS:
        hint = did_you_mean(name, (*MARKING_KEYS, "accept", "mistakes"))
        raise FormulaError(f"unknown option '{name}'.{hint}")
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(given.get("symbols"), list | tuple):
        given["symbols"] = dict.fromkeys(map(str, given["symbols"]), "real")
    if isinstance(given.get("forbid"), str):
        given["forbid"] = [given["forbid"]]
    if "tolerance" in given:
        given["tolerance"] = str(given["tolerance"])
    rules: Rules = _converted(given, Rules)
    validate_rules(rules)
    if source := tolerance_formula(rules):
        try:
            margin = as_rational(compile_formula(source, (), {}).evaluate({}))
        except (FormulaError, UndefinedError):
            raise FormulaError(
                f"'{source}' is not a tolerance. Write one such as 0.2 or 5%"
            ) from None
        return replace(rules, tolerance=tolerance_text(margin))
    return rules


def _condition(rules: Rules) -> Condition:
    formula = compile_formula(rules.satisfies or "", ("response",), rules.symbols)
    return lambda response: formula.evaluate({"response": response})


def _converted(given: object, wanted: Any) -> Any:
    try:
        return msgspec.convert(given, wanted, strict=False)
    except msgspec.ValidationError as error:
        raise FormulaError(f"bad option: {error}") from None


def _functions(answer: str, response: str, symbols: tuple[str, ...]) -> tuple[str, ...]:
    """An undeclared f, g or h is a function, unless the key uses it as a value.

    In `m g(h + 1)` it follows another factor and is used once, so the response may settle it.
    """
    letters = set(_FUNCTION_CALL.findall(answer)).difference(symbols)
    if not letters:
        return ()
    doubtful = {
        letter
        for letter in letters
        if answer.count(letter + "(") == 1 and re.search(rf"\w[ *]?{letter}\(", answer)
    }
    for text in (answer, response[:MAX_LENGTH]):
        with suppress(UnreadableError):  # reported when it is read
            uses = pairwise(tokens(unwrapped(text).text, symbols, deck=False))
            values = {use.text for use, after in uses if after.kind != "("}
            letters -= values if text is answer else values & doubtful
    return tuple(sorted(letters))


@lru_cache(maxsize=1024)
def _key(text: str, symbols: tuple[str, ...], functions: tuple[str, ...]) -> tuple[Node, bool]:
    """The key in its usual meaning, and whether it has another."""
    plain = respelt(text).strip()
    if says_no_value(plain.removesuffix(".")):
        return tree_of(NO_VALUE), False
    if _FRACTION.fullmatch(plain) and str(Fraction(plain)) == plain:
        return tree_of(Fraction(plain)), False  # As a card's key is, so it is worked out only once.
    if _IN_DEGREES.fullmatch(plain):
        plain = plain.removesuffix("°")
    is_list = _LIST.search(plain) and not _THOUSANDS.fullmatch(plain)
    dialect = Dialect(symbols, commas="separate" if is_list else "outer", functions=functions)
    may_be_interval = bool(_INTERVAL.search(plain)) and "[[" not in plain
    try:
        tree, doubts = parse_plain(as_set(plain, may_be_interval), dialect)
    except UnreadableError as error:
        raise FormulaError(f"the key cannot be read: {error}") from None
    if tree.op in STATEMENTS or (tree.op == "," and tree.args[0].op in STATEMENTS):
        tree = as_statement(tree)
    elif tree.op != "{}" and len(cases := signs_chosen(tree)) > 1:
        tree = Node("{}", tuple(cases))
    return tree, bool(doubts)
