"""Which earlier expression a line is worked from, and by which move, going by its label."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, tee

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.reading.line import Line
from trainer.marking.working.chain import variables_of
from trainer.marking.working.expressions import (
    DERIVATIVE,
    LOG_DERIVATIVE,
    LOGS,
    MOVES,
    REWRITING,
    Comparison,
    Quantity,
    Result,
    combined,
    moves_named,
    results,
)
from trainer.marking.working.finding import NEW_FACT, UNDECIDED, Finding, Setting
from trainer.marking.working.history import History
from trainer.marking.working.solution_sets import is_equation
from trainer.marking.working.statements import Deduction, Statement
from trainer.marking.working.wrong_moves import WrongMove, no_slips, wrong_moves
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.tree import ZERO, E, Node, apply, names, substituted, walk

_LOOK_BACK = 4
"""How many earlier expressions a labelled line may be worked from."""
_MAX_UNDECIDED = 3
"""How many guesses at what was set to zero may prove too hard before the search ends."""
_LIMIT_LETTERS = ("h", "n", "delta", "Delta", "epsilon")
_MOVE_WORDS = re.compile(
    r"\\frac|[d∂](?:\w*\}\{| ?/ ?)[d∂] ?[^\W\d]+|(?<![a-z])(?:ln|logs?|logarithms?|tak\w+|the|of|it"
    r"|deriv\w*|different\w+|gradient|slope|natural|now|and|wrt.*|with respect.*)(?![a-z])|[\W_]",
    re.IGNORECASE,
)
_REWRITES = re.compile(r"simplif|expand|factor|collect|cancel|combin|rearrang", re.IGNORECASE)
_NEGATIVE_LOG = re.compile(r"^-|negative|minus", re.IGNORECASE)
_LIKELIHOOD = re.compile(r"likelihood|posterior|^[LpP](?:\(|$)", re.IGNORECASE)


def expression_finding(
    line: Line, written: Node, history: History, setting: Setting
) -> tuple[Finding, Quantity]:
    """Also gives the quantity that the line leaves for later ones."""
    label = line.label.text if line.label else ""
    moves = moves_named(words_of(line))
    unmatched = Quantity(written, "", False, moves == (LOGS,), DERIVATIVE in moves)
    sources, moves, is_claimed = _sources(line, moves, history)
    if not sources:
        return NEW_FACT, unmatched
    if _NEGATIVE_LOG.search(words_of(line)) and LOGS in moves:
        sources = list(map(_for_negative_log, sources))
    variables = _variables(label, sources[0].value, setting)
    link = line.links[0]
    comparison = Comparison(written, link, variables, setting)
    candidates = chain.from_iterable(results(each, moves, variables) for each in sources)
    found = comparison.finding(candidates)
    if not found and (values := history.values()).keys() & names(sources[0].value):
        filled = sources[0]._replace(value=substituted(sources[0].value, values))
        found = comparison.finding(results(filled, moves, variables))
    if not found and moves == MOVES:
        found = comparison.finding(results(_for_negative_log(sources[0]), [LOGS], variables))
    if found and comparison.fitted:
        quantity = comparison.fitted.quantity(written, "", link)
        return found, quantity._replace(
            is_logarithm=quantity.is_logarithm or unmatched.is_logarithm
        )
    if moves == MOVES and comparison.is_integral_of(sources[0].value):
        return Finding("follows", "By integrating."), unmatched
    if not line.continues and _is_limit(sources[0].value, written):
        return Finding("unchecked", "This is taken as a limit."), unmatched
    nearest = list(results(sources[0], moves, variables))
    if not nearest or not names(written) <= names(sources[0].value) | {"C"}:
        return NEW_FACT, unmatched
    names_its_move = moves != MOVES and not (line.label and line.label.symbol)
    if not (is_claimed or names_its_move):
        return NEW_FACT, unmatched
    blamed = comparison.blame(nearest)
    if is_claimed or blamed.slip in ("chain-rule", "log-rule", "sign"):
        return blamed, nearest[0].quantity(written, "", link)
    return NEW_FACT, unmatched


def _for_negative_log(source: Quantity) -> Quantity:
    """The quantity whose logarithm is minus that of this one."""
    return source._replace(value=apply("neg" if source.is_logarithm else "inv", source.value))


def _is_limit(source: Node, written: Node) -> bool:
    """Whether a letter in which limits are taken has gone, as the h of `2x + h` has in `2x`."""
    return not (names(source) - names(written)).isdisjoint(_LIMIT_LETTERS)


def _sources(
    line: Line, moves: tuple[str, ...], history: History
) -> tuple[list[Quantity], tuple[str, ...], bool]:
    """The expressions that the line may be worked from, the likeliest first, and by which moves.

    Also whether the line claims to come from the first. A new name claims nothing.
    """
    label, earlier = line.label, list(reversed(history.quantities))
    if (
        label
        and label.operand
        and _variable_in(label.text) in {*map(plain_name, names(label.operand))}
    ):
        return [Quantity(label.operand)], (DERIVATIVE,), True
    if not earlier:
        return [], moves, False
    if line.continues:
        return earlier[:1], (REWRITING,), True
    others = [*earlier[1:_LOOK_BACK], *combined(history.quantities)]
    name = name_of(line)
    if same := [each for each in earlier if name and each.name == name]:
        # A second `y = …` may be another equation, unless the first had something to work out.
        is_claimed = not (label and label.symbol) or _is_unfinished(same[0].value)
        return same[:1], (REWRITING,), is_claimed
    words = words_of(line)
    if moves:
        operand = _function_in(words)
        named = [each for each in earlier if operand and _function_in(each.name) == operand]
        if named:  # ln L after L, or dy/dx after y
            says_logs = bool(re.search("ln|log", words))
            is_plain = moves[0] == DERIVATIVE and not says_logs and not _LIKELIHOOD.search(operand)
            return named, (DERIVATIVE,) if is_plain else moves, True
        # A quantity that is called a logarithm may be one already.
        moves = (*moves, REWRITING) if operand or earlier[0].is_logarithm else moves
        return [earlier[0], *others], moves, not operand
    is_bare = not label and (not line.remark or bool(_REWRITES.search(line.remark)))
    is_claimed = is_bare and not history.ends_in_statement and len(line.values) == 1
    return [earlier[0], *others], MOVES, is_claimed


def name_of(line: Line) -> str:
    """What a line calls its value."""
    return re.sub(r"\s", "", line.label.text) if line.label else ""


def words_of(line: Line) -> str:
    """The label and the remark, either of which may name a move."""
    return f"{line.label.text if line.label else ''} {line.remark}".strip()


def _function_in(words: str) -> str:
    """What is left of a label without its move and its argument: the L of `d/dθ ln L(θ)`."""
    words = re.sub(r"(?<=[^\W\d])'*\([^()]*\)|(?<![^\W\d])[d∂](?=\w+\}? ?[/{])", " ", words)
    words = re.sub(r"(?:/|\}\{) ?[d∂] ?[^\W\d]+|(?<![a-z])(?:ln|log)(?=[A-Z])", " ", words)
    return _MOVE_WORDS.sub("", re.sub(r"^\s*[d∂]\b|\\frac ?\{[d∂]?", "", words))


def _variable_in(label: str) -> str | None:
    """The θ of `d/dθ`, `L(θ)` and `p(θ|D)`."""
    found = re.search(r"[/{] ?\(?[d∂] ?([^\W\d]+)(?!\}\{)\b|\( ?([^\W\d]+) ?[)|]", label)
    return plain_name(found[1] or found[2]) if found else None


def _variables(label: str, source: Node, setting: Setting) -> list[str]:
    named = [name for name in names(source) if plain_name(name) == _variable_in(label)]
    return named or variables_of(source, setting)


def _is_unfinished(tree: Node) -> bool:
    """Whether it has a bracket to multiply out, or like terms to collect."""
    if any(node.op == "add" for arg in tree.args for node in walk(arg)):
        return True
    terms = [frozenset(names(term)) for term in tree.args if tree.op == "add"]
    return len(set(terms)) < len(terms) and all(node.op != "pow" for node in walk(tree))


def zero_slope(quantity: Quantity, setting: Setting) -> Statement | None:
    """That its derivative is zero, if it has one."""
    move = REWRITING if quantity.is_derivative else DERIVATIVE
    slopes = results(quantity, [move], variables_of(quantity.value, setting))
    return next(map(_premise, slopes), None)


def set_to_zero(
    deduction: Deduction, quantities: Sequence[Quantity], setting: Setting
) -> tuple[Finding, Statement | None]:
    """Whether a statement says that an expression or its derivative is zero, and that premise."""
    latest = quantities[-1]
    variables = variables_of(latest.value, setting)
    claim = deduction.claim
    if not is_equation(claim) or names(claim).isdisjoint(variables):
        return NEW_FACT, None
    moves = [REWRITING] if latest.is_derivative else [LOG_DERIVATIVE, DERIVATIVE, REWRITING]
    if not any(node.op in ("log", "exp") or node == E for node in walk(latest.value)):
        moves.sort(key=lambda move: move != REWRITING)  # It needs no derivative, so is quickest.
    sources = [latest, *combined(quantities)]
    tried, again = tee(chain.from_iterable(results(each, moves, variables) for each in sources))
    undecided = 0
    for result in tried:
        found = deduction.finding([_premise(result)], no_slips)
        if found.status == "follows":
            moved = "" if result.move == REWRITING else f"{result.move} and "
            return Finding("follows", f"By {moved}setting to zero."), _premise(result)
        if found.kind == "undecided":
            undecided += 1
        if undecided == _MAX_UNDECIDED:
            break
    if undecided:
        return UNDECIDED, None
    # `x = 3` may give x a value, and `x^2 + 1 = 5` may pose a problem.
    poses = claim.op == "=" and not names(claim.args[1]) and claim.args[1].value != 0
    if not latest.is_derivative and (poses or stated_solutions(claim)):
        return NEW_FACT, None
    blamed = [
        deduction.finding([_premise(result)], partial(_wrong_equations, result))
        for result in again
        if result.source is latest
    ]
    wrong = [found for found in blamed if found.status == "wrong"]
    named = [found for found in wrong if found.slip]
    return (named or wrong or [NEW_FACT])[0], None


def _premise(result: Result) -> Statement:
    """A likelihood has no peak where it is zero, so those solutions may be dropped."""
    source = result.source
    is_likelihood = source.scale_free or _LIKELIHOOD.search(source.name)
    is_spare = result.move == DERIVATIVE and is_likelihood and not source.is_logarithm
    spare = apply("=", source.value, ZERO) if is_spare else None
    return Statement(apply("=", result.value, ZERO), True, spare)


def _wrong_equations(result: Result) -> Iterator[WrongMove]:
    for move in result.wrong_moves():
        yield move._replace(result=apply("=", move.result, ZERO))
    yield from wrong_moves(apply("=", result.value, ZERO))
