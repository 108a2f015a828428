"""The answer that the last line of a response holds, if it holds one."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from trainer.marking.kinds.contents import members, solutions
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant, shape_of
from trainer.marking.reading.line import Line, is_statement
from trainer.marking.reading.response import Reading, read
from trainer.marking.reading.statements import as_statement
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import is_comment
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import NO_VALUE
from trainer.maths.syntax.normalise import GREEK, undecorated
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import I, Node, apply, infinite_sign, names, symbol, walk

Standing = Literal["answer", "either", "working"]


class FinalAnswer(Struct, frozen=True):
    """What one reading of a response offers as its answer."""

    lines: Reading
    at: int
    """The position of the answer's line. Any later ones only check it or comment on it."""
    values: tuple[Node, ...]
    """Several for a chain, and none for an equation that is still to be solved."""
    standing: Standing
    """`either` is for a line such as `P(+) = 0.1 + 0.2`, which may be a step on the way."""
    read_as: str
    imaginary: bool
    has_working: bool
    """Whether there is more than one line, or a chain."""


_Found = tuple[tuple[Node, ...], Standing]
_EQUATION: _Found = ((), "working")
_LONGEST_REMEMBERED = 50
_TESTS_CURVATURE = re.compile(r"(?:\S+(?:''|″)|[d∂](?:\^2|²)).*[<>] ?0")
"""The sign of a second derivative, which tells a maximum from a minimum."""


def final_answers(response: str, wanted: Wanted) -> list[FinalAnswer]:
    """One for each meaning of the response. Short ones are remembered, as a class repeats them."""
    is_short = len(response) <= _LONGEST_REMEMBERED
    return _remembered(response, wanted) if is_short else _final_answers(response, wanted)


def _final_answers(response: str, wanted: Wanted) -> list[FinalAnswer]:
    return [final_answer(lines, wanted) for lines in read(response, wanted)]


def final_answer(lines: Reading, wanted: Wanted) -> FinalAnswer:
    ending = _without_afterthoughts(lines, wanted) if len(lines) > 1 else lines
    last = ending[-1]
    values, standing = _answer_in(ending, wanted)
    # The two sides of `2x = y` are one value where an equation is wanted.
    sides = 2 if wanted.kind in RELATIONAL and not last.label and len(values) == 1 else 1
    has_working = len(lines) > 1 or len(values) != 1 or len(last.values) > sides
    imaginary = any(I in walk(value) for value in values)
    at = len(ending) - 1
    return FinalAnswer(lines, at, values, standing, _read_as(last), imaginary, has_working)


_remembered = lru_cache(maxsize=8192)(_final_answers)


def _read_as(line: Line) -> str:
    """A label is shown only where it may be the side of an equation, as in `x^2 = 4`."""
    side = line.side
    return f"{text_of(side)} = {line}" if side and (side.args or names(*line.values)) else str(line)


def _without_afterthoughts(reading: Reading, wanted: Wanted) -> Reading:
    """Without closing lines that only check the answer, or only comment on it."""
    ending = reading
    while len(ending) > 1 and _is_afterthought(ending[-1], ending[-2], wanted):
        ending = ending[:-1]
    return ending if ending[-1].values or ending[-1].denies_value else reading


def _is_afterthought(line: Line, before: Line, wanted: Wanted) -> bool:
    if _TESTS_CURVATURE.match(line.text):
        return True
    if not line.values:
        return is_comment(line.text)
    if line.label or line.continues:
        return False
    if line.remark.lower().startswith(("check", "verif")):
        return True
    # `2(3) = 6` tries out the answer `x = 3`.
    is_solved = before.symbol and before.symbol == wanted.subject and before.gives_lone_number
    is_calculation = len(line.values) > 1 and not (line.letters or line.gives_lone_number)
    return bool(is_solved) and is_calculation and before.values[0] in walk(line.values[0])


def _answer_in(reading: Reading, wanted: Wanted) -> _Found:
    """It goes by the line's label and shape, and never by whether its value is right."""
    line = reading[-1]
    if line.denies_value:
        return (tree_of(NO_VALUE),), "answer"
    if not line.values:
        return _EQUATION if line.label else ((), "answer")
    is_alone = len(reading) == len(line.values) == 1 and not (line.label or line.remark)
    if is_alone and wanted.kind == "number" and is_constant(line.values[0]):  # most responses
        return line.values, "answer"
    start = max((at for at, each in enumerate(reading) if not each.continues), default=0)
    head = reading[start]  # It opens the chain that the last line ends.
    if wanted.kind in RELATIONAL:
        return _as_statements(reading, start, wanted)
    if _is_equation(head, wanted) or _is_equation(line, wanted) or _is_about_another(head, wanted):
        return _EQUATION
    if _is_of_another_shape(line, is_alone, wanted):
        return line.values, "working"
    values = line.values
    if line.links[0] == "≈" and line.continues and len(reading) > 1:  # It rounds the line before.
        values = (*filter(is_constant, reading[-2].values[-1:]), *values)
    return values, "either" if _may_be_a_step(reading, head, wanted) else "answer"


def _may_be_a_step(reading: Reading, head: Line, wanted: Wanted) -> bool:
    """A bare value is an answer, and so is the value of the subject or of an earlier unknown."""
    line = reading[-1]
    if not head.label:
        is_side_sum = len(line.values) > 1 and not (line.gives_lone_number or line.continues)
        is_rewritten = wanted.kind == "expression" and (len(reading) > 1 or bool(head.remark))
        return is_side_sum or is_rewritten
    name = undecorated(head.symbol)
    if wanted.subject:
        return name != wanted.subject
    if not name or wanted.kind == "expression":
        return True
    return not (line.gives_lone_number or any(name in names(*each.values) for each in reading))


def _is_about_another(line: Line, wanted: Wanted) -> bool:
    """As `y = 2` is when x is asked for. `μ_n` may be a name for μ."""
    if not (line.symbol and wanted.subject):
        return False
    return undecorated(line.symbol).partition("_")[0] != wanted.subject.partition("_")[0]


def _is_equation(line: Line, wanted: Wanted) -> bool:
    """Whether it is still to be solved, where the answer is not itself an equation."""
    letters, side = names(*line.values), line.side
    if line.is_statement:
        if wanted.kind == "set":
            return members(line.values[0]) is None
        return wanted.kind not in ("interval", "range") and not _is_bound(line.values[0])
    if side and not names(side).isdisjoint(letters):  # x = 2x - 3
        return True
    if side and side.op != "name":  # x^2 = 4
        return wanted.subject in names(side) or wanted.kind == "set"
    has_new_letters = len(line.values) > 1 and not letters <= wanted.variables
    if wanted.kind != "expression":
        return has_new_letters
    if not letters.isdisjoint(wanted.variables) and line.values[-1].value == 0:  # f(x) = 2x = 0
        return True
    if line.label or line.continues or not has_new_letters:
        return False
    return names(line.values[0]) != names(line.values[-1])  # 2y = 3x - 1


def _is_bound(statement: Node) -> bool:
    """`θ < 1` has nothing to solve, so it is a try at the answer, and of the wrong kind."""
    return all(atom.op != "=" and subject_of(atom) for atom in atoms(statement))


def _is_of_another_shape(line: Line, is_alone: bool, wanted: Wanted) -> bool:
    """As an expression in θ is where a number is wanted. `5 m` and `idk` are only misread."""
    value = line.values[-1]
    if wanted.kind in ("expression", "set", "interval", "range"):
        return False
    if wanted.kind != "number":
        return shape_of(value) in SCALARS and not (is_alone and is_constant(value))
    if is_constant(value) or infinite_sign(value):
        return False
    if not is_alone or shape_of(value) == "distribution":
        return True
    has_algebra = any(node.op in ("add", "log", "exp") and names(node) for node in walk(value))
    has_symbol = not names(value).isdisjoint({*wanted.symbols, wanted.subject, *GREEK.values()})
    return shape_of(value) == "expression" and (has_algebra or has_symbol)


def _as_statements(reading: Reading, start: int, wanted: Wanted) -> _Found:
    """For a key that is an equation or an inequality. The last chain opens at line `start`."""
    earlier, head, line = reading[:start], reading[start], reading[-1]
    side, values, is_named = head.side, line.values, bool(head.label and not head.side)
    if not head.label and len(head.values) > 1 and (names(*head.values) or not wanted.subject):
        side, values = head.values[0], values[1:] if line is head else values
    if side is None and wanted.subject in names(*values) and not is_statement(values[0]):
        return _EQUATION
    if values[0] == Node("{}") and wanted.variables:
        values = (apply("in", symbol(min(wanted.variables)), values[0]),)
    elif side := _unknown_for(side, values[0], wanted):
        values = _equated(side, values, wanted)
    if earlier:
        values = tuple(_with_earlier_solutions(value, earlier, wanted) for value in values)
    letters = names(values[-1])
    # A lone relation in the key's letters is an answer, unless the key gives them numbers.
    is_alike = len(reading) == 1 and letters == wanted.variables and not wanted.has_solutions
    is_solved = all(map(subject_of, atoms(values[-1]))) and not is_named
    is_complete = wanted.variables <= letters or not letters
    return values, "answer" if is_alike or (is_solved and is_complete) else "either"


def _unknown_for(side: Node | None, value: Node, wanted: Wanted) -> Node | None:
    """What the value is given to: θ for the side `θ̂`, and with no side, the subject or a point."""
    if side:
        name = undecorated(side.value) if side.op == "name" else ""
        return symbol(name) if name in (wanted.subject, wanted.solved_for) else side
    if wanted.subject and not is_statement(value):
        return symbol(wanted.subject)
    axes = ("x", "y", "z")[: len(value.args)]
    is_point = value.op == "()" and wanted.has_solutions and wanted.variables == {*axes}
    return Node("()", tuple(map(symbol, axes))) if is_point else None


def _equated(side: Node, values: tuple[Node, ...], wanted: Wanted) -> tuple[Node, ...]:
    """An equation for each number of a chain. Where it has letters, only its end counts."""
    row = (side, *values[:-1])
    if len({*row}) > 1 and {*row} <= {*map(symbol, wanted.variables)}:
        return (Node("and", tuple(apply("=", each, values[-1]) for each in row)),)  # x = y = 1
    counted = values[-1:] if names(*values) else values
    return tuple(as_statement(apply("=", side, value), wanted.variables) for value in counted)


def _with_earlier_solutions(statement: Node, earlier: Reading, wanted: Wanted) -> Node:
    """Solutions may come one to a line: `x = 2`, and later `y = 3` or `x = 3`."""
    if wanted.one_value or len(solved := solutions(statement)) != 1:
        return statement
    given = [
        (line.symbol, apply("=", symbol(line.symbol), line.values[-1]))
        for line in earlier
        if line.symbol in wanted.variables and line.values and is_constant(line.values[-1])
    ]
    if others := {name: equation for name, equation in given if name not in solved[0]}:
        stated = statement.args if statement.op == "and" else (statement,)
        return Node("and", (*others.values(), *stated))
    cases = [equation for name, equation in given if name == wanted.subject]
    return Node("or", (*cases, statement)) if cases else statement
