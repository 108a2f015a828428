"""Whether a right value is written in the form that is asked."""

from trainer.marking.forms.complexity import is_simplified
from trainer.marking.forms.expanded import is_expanded, is_in_partial_fractions
from trainer.marking.forms.factored import is_factored, is_in_primes
from trainer.marking.forms.terms import RADICALS, calls, rational, scalars
from trainer.marking.kinds.rounding import decimal_of
from trainer.marking.kinds.shape import shape_of
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.rationals import leading_place
from trainer.maths.rules import Form
from trainer.maths.syntax.tree import STATEMENTS, Node, names, walk

REQUESTS = {
    "simplified": "simplify it",
    "exact": "give it exactly, not rounded",
    "decimal": "give it as a decimal",
    "factored": "factorise it fully",
    "expanded": "multiply it out",
    "partial fractions": "split it into partial fractions",
    "solved": "solve it, so that the unknown stands alone on one side",
}
EXACT_FORMS = ("exact", "simplified")
"""These refuse a rounded value, which is judged along with the value and not here."""
_SPLIT_BY_LOG = ("mul", "pow", "exp", *RADICALS)


def has_form(form: Form, key: Node, response: Node) -> bool:
    if form in ("any", "exact"):
        return True
    if form == "decimal":
        return all(map(_is_decimal, scalars(response)))
    if form == "factored" and shape_of(response) == "number":
        return is_in_primes(response)
    if form == "solved":
        return _is_solved(key, response)
    if form == "simplified":
        key_is_solved = key.op in STATEMENTS and all(map(subject_of, atoms(key)))
        return is_simplified(key, response) and (not key_is_solved or _is_solved(key, response))
    if not _functions(response) <= _functions(key):
        return False
    if form == "factored":
        return is_factored(key, response)
    return (
        is_expanded(key, response) if form == "expanded" else is_in_partial_fractions(key, response)
    )


def _functions(tree: Node) -> set[str]:
    """Of symbols. A logarithm that could be split counts as another function."""
    used = [call for call in calls(tree) if names(call)]
    unsplit = any(call.op == "log" and call.args[0].op in _SPLIT_BY_LOG for call in used)
    return {call.op for call in used} | ({"unsplit log"} if unsplit else set())


def _is_solved(key: Node, response: Node) -> bool:
    solved = [found for found in map(subject_of, atoms(key)) if found]
    unknowns = {name for name, _ in solved} or names(key)
    barred = unknowns - names(*(value for _, value in solved))

    def is_alone(side: Node, other: Node) -> bool:
        if side.op != "name" or side.value not in unknowns:
            return False
        return names(other).isdisjoint({side.value, *(barred if solved else ())})

    if response.op in ("and", "or", "chain"):
        return all(_is_solved(key, part) for part in response.args)
    if response.op not in STATEMENTS:
        return True
    return response.op != "not" and (is_alone(*response.args) or is_alone(*response.args[::-1]))


def _is_decimal(tree: Node) -> bool:
    if names(tree):
        powers = [node for node in walk(tree) if node.op == "pow" and node.args[0].value != 10]
        fractions = [node for node in walk(tree) if node.op in ("inv", "percent")]
        return all(map(names, fractions)) and all(rational(each) is None for each in powers)
    if tree.op == "neg":
        return _is_decimal(tree.args[0])
    if tree.op == "mul":  # in standard form, as 3.2 × 10⁻³ is
        first = decimal_of(tree) and decimal_of(tree.args[0])
        return bool(first and first.value and leading_place(first.value) == 0)
    return tree.op == "number"
