"""Whether a right value is written in the form that is asked."""

from collections.abc import Callable

from trainer.marking.forms.simplified import is_simplified
from trainer.marking.forms.terms import ROOTS, base_of, calls, content, fraction, rational, scalars
from trainer.marking.kinds.rounding import decimal_of
from trainer.marking.kinds.shape import shape_of
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.rules import Form
from trainer.maths.syntax.tree import STATEMENTS, Node, names, walk

REQUESTS = {
    "simplified": "simplify it",
    "exact": "give it exactly, not rounded",
    "decimal": "give it as a decimal",
    "factored": "factorise it fully",
    "expanded": "multiply out its brackets",
    "solved": "solve it, so that the unknown stands alone on one side",
}


def has_form(form: Form, key: Node, response: Node) -> bool:
    """`exact` is not decided here: it depends on whether the value was rounded."""
    if form in ("any", "exact"):
        return True
    if form == "solved":
        return _is_solved(key, response)
    if form == "simplified":
        return is_simplified(key, response)
    if form == "factored" and shape_of(response) == "number":
        return _is_in_primes(response)
    disguised = form != "decimal" and not _functions(response) <= _functions(key)
    return not disguised and all(map(_TESTS[form], scalars(response)))


def _functions(tree: Node) -> set[str]:
    """Of symbols. A logarithm that could be split counts as another function."""
    used = [call for call in calls(tree) if names(call)]
    unsplit = any(call.op == "log" and call.args[0].op in ("mul", "pow") for call in used)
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
        return all(names(node) for node in walk(tree) if node.op == "inv")
    return decimal_of(tree) is not None and all(node.op != "percent" for node in walk(tree))


def _is_expanded(tree: Node) -> bool:
    if tree.op == "add":
        return all(map(_is_expanded, tree.args))
    above, below, signs = fraction(tree)
    if len(above) == 1 and above[0].op == "add" and below and not signs:  # as in (x + 1)/2
        return _is_expanded(above[0])
    powers = [(base_of(f), 1 if f.op != "pow" else rational(f.args[1])) for f in above]
    powers += [(base_of(f), -(rational(f.args[1]) or 0)) for f in below if f.op == "pow"]
    return not any(b.op in ("add", "mul") and n and n > 0 and n % 1 == 0 for b, n in powers)


def _is_in_primes(tree: Node) -> bool:
    above, below = ({base_of(factor).value for factor in side} for side in fraction(tree)[:2])
    from trainer.marking.forms.factors import is_prime

    return above.isdisjoint(below) and all(map(is_prime, above | below))


def _is_factored(tree: Node) -> bool:
    above, below, _ = fraction(tree)
    factors = [factor for factor in above + below if names(factor)]
    if any(factor.op == "pow" and factor.args[0].op in ROOTS for factor in factors):
        return False
    bases = list(map(base_of, factors))
    sums = [base for base in bases if base.op == "add" and names(base) and not _is_linear(base)]
    products = [base for base in bases if base.op in ("mul", "neg", "pow")]
    if not all(map(_is_factored, products)):
        return False
    if not sums:
        return True
    from trainer.marking.forms.factors import is_irreducible

    return all(map(is_irreducible, sums))


def _is_linear(total: Node) -> bool:
    """Whether it is as plain as 2x - 3, which needs no algebra to be seen to have no factor."""
    seen = []
    for above, below, _ in map(fraction, total.args):
        letters = [factor for factor in above if type(factor.value) is not int or not factor.value]
        if below or len(letters) > 1 or any(letter.op != "name" for letter in letters):
            return False
        seen.append(tuple(letters))
    return len(set(seen)) == len(seen) and content(total) == 1


_TESTS: dict[str, Callable[[Node], bool]] = {
    "decimal": _is_decimal,
    "factored": _is_factored,
    "expanded": _is_expanded,
}
