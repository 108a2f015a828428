"""The wrong moves that rewrite one node of an expression."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from trainer.marking.working.moves.rewriting import (
    fraction_of,
    joined,
    negated,
    term_by_term,
    terms_of,
    with_arg,
    without,
)
from trainer.maths.syntax.tree import RELATIONS, E, Node, apply, minus, names, over


def power_of_sum(node: Node) -> Iterator[Node]:
    """`(a - b)^2` to `a^2 - b^2` or `a^2 + b^2`, and `sqrt(a^2 + 9)` to `a + 3`."""
    if node.op in ("pow", "sqrt", "cbrt") and node.args[0].op == "add":
        raised = partial(with_arg, node, 0)
        yield term_by_term(node.args[0], square_root if node.op == "sqrt" else raised)
        yield Node("add", tuple(map(raised, node.args[0].args)))


def is_square(node: Node) -> bool:
    return node.op == "pow" and node.args[1].value == 2


def square_root(node: Node) -> Node:
    return node.args[0] if is_square(node) else apply("sqrt", node)


def joined_roots(node: Node) -> Iterator[Node]:
    """`sqrt(a) + sqrt(b)` to `sqrt(a + b)`."""
    if inside := unwrapped("sqrt", node) if node.op == "add" else None:
        yield apply("sqrt", inside)


def unwrapped(function: str, total: Node) -> Node | None:
    """`a - b` for `f(a) - f(b)`. None unless every term is a call of that function."""
    calls = (term.args[0] if term.op == "neg" else term for term in terms_of(total))
    are_calls = all(each.op == function for each in calls)
    return term_by_term(total, lambda call: call.args[0]) if are_calls else None


def joined_logs(node: Node) -> Iterator[Node]:
    """`ln a + ln b` to `ln(a + b)`, `ln a/ln b` to `ln(a/b)`, and `2 ln a` to `ln 2a`."""
    match node:
        case Node("add", (Node("log") as first, Node("log") as second)):
            yield with_arg(first, 0, apply("add", first.args[0], second.args[0]))
            yield apply("mul", first, second)
        case Node("add", (Node("log") as first, Node("neg", (Node("log") as second,)))):
            yield with_arg(first, 0, minus(first.args[0], second.args[0]))
            yield over(first, second)
        case Node("mul", (Node("log") as first, Node("inv", (Node("log") as second,)))):
            yield with_arg(first, 0, over(first.args[0], second.args[0]))
            yield minus(first, second)
        case Node("mul", (factor, Node("log") as log)):
            yield with_arg(log, 0, apply("mul", factor, log.args[0]))


def split_log(node: Node) -> Iterator[Node]:
    """`ln(a + b)` to `ln a + ln b`, `ln ab` to `ln a ln b` or `a ln b`, `ln a^2` to `(ln a)^2`."""
    if node.op != "log":
        return
    inner = node.args[0]

    def log(part: Node) -> Node:
        if part.op in ("neg", "inv"):
            return apply(part.op, log(part.args[0]))
        return with_arg(node, 0, part)

    def log_of_base(factor: Node) -> Node:
        is_power = factor.op == "pow" and factor.args[0] != E
        return with_arg(factor, 0, log(factor.args[0])) if is_power else log(factor)

    if inner.op in ("add", "mul"):
        yield Node("mul", tuple(map(log, inner.args)))
    if inner.op == "add":
        yield Node("add", tuple(map(log, inner.args)))
    if inner.op == "mul":
        yield apply("mul", inner.args[0], log(joined("mul", inner.args[1:])))
        yield Node("add", tuple(map(log_of_base, inner.args)))
    if inner.op == "pow":
        yield log_of_base(inner)


def adding_fractions(node: Node) -> Iterator[Node]:
    """`a/b + c/d` to `(a + c)/(b + d)` or `(a + c)/bd`, and `a/(b + d)` to `a/b + a/d`."""
    terms = node.args if node.op == "add" else ()
    fractions = [(index, parts) for index, term in enumerate(terms) if (parts := fraction_of(term))]
    for (first, (a, b)), (second, (c, d)) in combinations(fractions, 2):
        rest = without(without(terms, second), first)
        tops, bottoms = apply("add", a, c), apply("add", b, negated(d) if c.op == "neg" else d)
        yield joined("add", (over(tops, bottoms), *rest))
        yield joined("add", (over(tops, apply("mul", b, d)), *rest))
        if c in (a, negated(a)):
            yield joined("add", (over(a, bottoms), *rest))
    if (parts := fraction_of(node)) and parts[1].op == "add":
        yield Node("add", tuple(over(parts[0], term) for term in parts[1].args))


def cancelled_term(node: Node) -> Iterator[Node]:
    """`(2x + 5)/2` to `x + 5`, and `(x + 6)/(x + 2)` to `6/2`."""
    if node.op != "mul" or not (parts := fraction_of(node)):
        return
    bottom, (tops, bottoms) = parts[1], map(terms_of, parts)
    for index, term in enumerate(tops):
        rest = without(tops, index)
        if rest and len(bottoms) == 1:
            yield Node("add", (over(term, bottom), *rest))
        for place, factor in enumerate(bottom.args if rest and bottom.op == "mul" else ()):
            reduced = Node("add", (over(term, factor), *rest))
            yield over(reduced, joined("mul", without(bottom.args, place)))
        if term in bottoms and len(bottoms) > 1:
            below = without(bottoms, bottoms.index(term))
            yield over(joined("add", rest or (over(term, term),)), joined("add", below))
        if term in bottoms and rest and len(bottoms) == 1:
            yield joined("add", rest)


def minus_before_bracket(node: Node) -> Iterator[Node]:
    """`-(a + b)` to `-a + b`, and `-2(a + b)` to `2(-a + b)`."""
    if node.op != "neg":
        return
    factors = node.args[0].args if node.args[0].op == "mul" else node.args
    for index, factor in enumerate(factors):
        if factor.op == "add":
            inside = with_arg(factor, 0, negated(factor.args[0]))
            yield joined("mul", (*factors[:index], inside, *factors[index + 1 :]))


def bracket(node: Node) -> Iterator[Node]:
    """`3(x + 4)` to `3x + 4`. The factor may have a minus sign of its own."""
    product = node.args[0] if node.op == "neg" else node
    for index, factor in enumerate(product.args if product.op == "mul" else ()):
        for place, term in enumerate(factor.args if factor.op == "add" else ()):
            reached = with_arg(product, index, term)
            reached = negated(reached) if node.op == "neg" else reached
            yield Node("add", (reached, *without(factor.args, place)))


def sign(node: Node) -> Iterator[Node]:
    """Of a term, a base, an exponent or a side."""
    for index, arg in enumerate(node.args if node.op in ("add", "pow", *RELATIONS) else ()):
        yield with_arg(node, index, negated(arg))
    if node.op == "neg":
        yield node.args[0]


def like_terms(node: Node) -> Iterator[Node]:
    """`2x - 5x + 1` to `3x + 1`: they are collected to the right size, with the wrong sign."""
    terms = node.args if node.op == "add" else ()
    for has_letters in (True, False):
        alike = [term for term in terms if bool(names(term)) == has_letters]
        if 1 < len(alike) < len(terms):
            yield Node("add", tuple(negated(term) if term in alike else term for term in terms))


def upside_down(node: Node) -> Iterator[Node]:
    if node.op == "mul" and (parts := fraction_of(node)):
        yield over(parts[1], parts[0])


def dropped_term(node: Node) -> Iterator[Node]:
    for index in range(len(node.args) if node.op == "add" else 0):
        rest = joined("add", without(node.args, index))
        if rest.value != 1:  # which would be the loss of a factor
            yield rest


def dropped_letter(node: Node) -> Iterator[Node]:
    """`5x` to `5`."""
    match node:
        case Node("mul", (Node("number") as coefficient, Node("name"))):
            yield coefficient


def exponents_multiplied(node: Node) -> Iterator[Node]:
    """`x^3 x^4` to `x^12`."""
    factors = node.args if node.op == "mul" else ()
    powers = [(index, factor) for index, factor in enumerate(factors) if factor.op == "pow"]
    for (first, one), (second, other) in combinations(powers, 2):
        if one.args[0] == other.args[0]:
            rest = without(without(factors, second), first)
            yield joined("mul", (apply("pow", one, other.args[1]), *rest))


def other_operation(node: Node) -> Iterator[Node]:
    """`6*3` to `6 + 3`, `6/3` to `6*3`, `6 - 3` or `6 + 3`, and `6^3` to `6*3`."""
    match node:
        case Node("mul", (first, Node("inv", (second,)))) if not names(node):
            yield from (apply("mul", first, second), minus(first, second))
            yield apply("add", first, second)
        case Node("mul", (first, second)) if not names(node):
            yield apply("add", first, second)
        case Node("pow", args) if not names(node):
            yield Node("mul", args)
