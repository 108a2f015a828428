"""The answer that the last line of a response holds, if it holds one."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from trainer.marking.kinds.contents import members, solutions
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant, shape_of
from trainer.marking.reading.line import Label, Line, is_statement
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
    answers = []
    for lines in read(response, wanted):
        ending = _without_afterthoughts(lines, wanted) if len(lines) > 1 else lines
        last = ending[-1]
        values, standing = _answer_in(ending, wanted)
        # The two sides of `2x = y` are one value where an equation is wanted.
        is_equation = wanted.kind in RELATIONAL and len(last.values) == 2 and not last.label
        is_equation = is_equation and len(values) == 1
        has_working = len(lines) > 1 or not (is_equation or len(values) == len(last.values) == 1)
        imaginary = any(I in walk(value) for value in values)
        answers.append(
            FinalAnswer(
                lines, len(ending) - 1, values, standing, _read_as(last), imaginary, has_working
            )
        )
    return answers


_remembered = lru_cache(maxsize=8192)(_final_answers)


def _read_as(line: Line) -> str:
    """A label is shown only where it may be the side of an equation, as in `x^2 = 4`."""
    side = line.label.side if line.label else None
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
        return is_comment(line.text) and not line.denies_value
    if line.label:
        return False
    if re.match("check|verif", line.remark, re.IGNORECASE):
        return True
    # `2(3) = 6` tries out the answer `x = 3`.
    is_solved = before.values and before.label and before.label.symbol == wanted.subject
    is_calculation = len(line.values) > 1 and not (line.continues or line.letters)
    if not (wanted.subject and is_solved and before.gives_lone_number and is_calculation):
        return False
    return not line.gives_lone_number and before.values[0] in walk(line.values[0])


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
    head = next((each for each in reversed(reading) if not each.continues), reading[0])
    if wanted.kind in RELATIONAL:
        values, standing = _statements(reading, head, wanted)
        # A lone relation in the key's letters is an answer, unless the key gives them numbers.
        is_alike = len(reading) == 1 and names(*values) == wanted.variables
        return values, "answer" if is_alike and not wanted.has_solutions else standing
    if head is line and _works_out_a_formula(line, wanted):
        return line.values[1:], "either"
    if _is_equation(head, wanted) or _is_equation(line, wanted):
        return _EQUATION
    if head.label and _names_another_symbol(head.label, wanted):
        return _EQUATION
    if _is_of_another_shape(line, is_alone, wanted):
        return line.values, "working"
    values = line.values
    if line.links[0] == "≈" and line.continues and len(reading) > 1:  # It rounds the line before.
        values = (*filter(is_constant, reading[-2].values[-1:]), *values)
    return values, "either" if _may_be_a_step(reading, head, wanted) else "answer"


def _works_out_a_formula(line: Line, wanted: Wanted) -> bool:
    """As `n(n - 1) = 5*4 = 20` does, where `n(n - 1) = 20` would be an equation to solve.

    Either its numbers are put in, or it is written as a probability: `p(…)`.
    """
    formula, *numbers = line.values
    letters = names(formula)
    if wanted.kind != "number" or not letters or not letters.isdisjoint(wanted.known):
        return False
    if line.label or not numbers or not all(map(is_constant, numbers)):
        return False
    is_put_in = len(numbers) > 1 and _has_layout_of(formula, numbers[0])
    is_probability = formula.op == "mul" and formula.args[0] == symbol("p") and letters == {"p"}
    return is_put_in or is_probability


def _has_layout_of(formula: Node, calculation: Node) -> bool:
    """Whether it is the formula with numbers for its letters. A part may be worked out already."""
    if not names(formula):
        return formula == calculation
    if formula.op != calculation.op or len(formula.args) != len(calculation.args):
        return formula.op == "name"
    pairs = zip(formula.args, calculation.args, strict=True)
    return all(_has_layout_of(a, b) or (names(a) and not b.args) for a, b in pairs)


def _may_be_a_step(reading: Reading, head: Line, wanted: Wanted) -> bool:
    """A bare value is an answer, and so is the value of the subject or of an earlier unknown."""
    line = reading[-1]
    if not head.label:
        is_side_sum = len(line.values) > 1 and not (line.gives_lone_number or line.continues)
        is_rewritten = wanted.kind == "expression" and (len(reading) > 1 or bool(head.remark))
        return is_side_sum or is_rewritten
    name = undecorated(head.label.symbol or "")
    if wanted.subject:
        return name != wanted.subject
    if not name or wanted.kind == "expression":
        return True
    return not (line.gives_lone_number or any(name in names(*each.values) for each in reading))


def _names_another_symbol(label: Label, wanted: Wanted) -> bool:
    """As `y = 2` does when x is asked for. `μ_n` may be a name for μ."""
    if not (label.symbol and wanted.subject):
        return False
    return undecorated(label.symbol).partition("_")[0] != wanted.subject.partition("_")[0]


def _is_equation(line: Line, wanted: Wanted) -> bool:
    """Whether it is still to be solved, where the answer is not itself an equation."""
    letters = names(*line.values)
    if line.is_statement:
        if wanted.kind == "set":
            return members(line.values[0]) is None
        return wanted.kind not in ("interval", "range") and not _is_bound(line.values[0])
    side = line.label.side if line.label else None
    if side and not names(side).isdisjoint(letters):  # x = 2x - 3
        return True
    if side and side.op != "name":
        return wanted.subject in names(side) or wanted.kind == "set"
    is_set_to_zero = not letters.isdisjoint(wanted.variables) and line.values[-1].value == 0
    if is_set_to_zero and wanted.kind == "expression":
        return True
    if len(line.values) < 2 or not letters - {*wanted.variables}:
        return False
    if wanted.kind != "expression":
        return True
    return not (line.label or line.continues) and names(line.values[0]) != names(line.values[-1])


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


def _statements(reading: Reading, head: Line, wanted: Wanted) -> _Found:
    """For a key that is an equation or an inequality. A bare value is given to the subject."""
    line, values = reading[-1], reading[-1].values
    side = head.label.side if head.label else None
    if not head.label and len(head.values) > 1 and (names(*head.values) or not wanted.subject):
        side = head.values[0]
        values = values[1:] if line is head else values
    unknowns = (wanted.subject, wanted.solved_for)
    if side and side.op == "name" and undecorated(side.value) in unknowns:
        side = symbol(undecorated(side.value))
    is_named = bool(head.label and not side)
    if side is None and wanted.subject and not is_statement(values[0]):
        if wanted.subject in names(*values):
            return _EQUATION
        side = symbol(wanted.subject)
    axes = sorted(wanted.variables)
    if side is None and wanted.has_solutions and axes in (["x", "y"], ["x", "y", "z"]):
        is_point = values[0].op == "()" and len(values[0].args) == len(axes)
        side = Node("()", tuple(map(symbol, axes))) if is_point else None
    if values[0] == Node("{}") and wanted.variables:
        values = (apply("in", symbol(min(wanted.variables)), values[0]),)
    elif side and (unknowns_alike := _unknowns_in_a_row(side, line, wanted)):
        values = (Node("and", tuple(apply("=", each, values[-1]) for each in unknowns_alike)),)
    elif side:
        if len(values) > 1 and names(*values):
            values = values[-1:]
        values = tuple(as_statement(apply("=", side, value), wanted.variables) for value in values)
    values = tuple(_with_earlier_unknowns(value, reading, wanted) for value in values)
    values = tuple(_with_earlier_cases(value, reading, wanted) for value in values)
    is_solved = all(map(subject_of, atoms(values[-1]))) and not is_named
    has_every_unknown = {*wanted.variables} <= names(values[-1]) or not names(values[-1])
    return values, "answer" if is_solved and has_every_unknown else "either"


def _unknowns_in_a_row(side: Node, line: Line, wanted: Wanted) -> list[Node]:
    """The x and y of `x = y = 1`."""
    row = [side, *line.values[:-1]]
    are_unknowns = all(each.op == "name" and each.value in wanted.variables for each in row)
    return row if line.label and len(row) > 1 and are_unknowns else []


def _with_earlier_unknowns(statement: Node, reading: Reading, wanted: Wanted) -> Node:
    """A system may be solved one unknown to a line: `x = 2`, and later `y = 3`."""
    if len(solutions(statement)) != 1:
        return statement
    parts = {}
    for line in reading[:-1]:
        name = line.label.symbol if line.label else None
        if name in {*wanted.variables} - names(statement) and is_constant(line.values[-1]):
            parts[name] = apply("=", symbol(name), line.values[-1])
    stated = statement.args if statement.op == "and" else (statement,)
    return Node("and", (*parts.values(), *stated)) if parts else statement


def _with_earlier_cases(statement: Node, reading: Reading, wanted: Wanted) -> Node:
    """Where there are several solutions, they may come one to a line: `x = 2`, and `x = 3`."""
    if len(reading) == 1 or wanted.one_value or len(solved := solutions(statement)) != 1:
        return statement
    if wanted.subject is None or solved[0].keys() != {wanted.subject}:
        return statement
    cases = [
        apply("=", symbol(wanted.subject), line.values[-1])
        for line, following in pairwise(reading)
        if line.label
        and line.label.symbol == wanted.subject
        and is_constant(line.values[-1])
        and not following.continues
    ]
    return Node("or", (*cases, statement)) if cases else statement
