"""A tree as LaTeX, in the order and with the digits that were typed."""

import re

from trainer.maths.syntax.normalise import GREEK
from trainer.maths.syntax.printing import BRACKETS, binding
from trainer.maths.syntax.tree import Node

_SIGNS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "in": r"\in", "=": "=", "<": "<", ">": ">"}
_SIGNS |= {"union": r"\cup", "intersect": r"\cap", "without": r"\setminus"}
_SIGNS |= {"and": r"\text{ and }", "or": r"\text{ or }"}
_CONSTANTS = {"pi": r"\pi", "inf": r"\infty"}
_SPELT = {"log": r"\ln", "exp": r"\exp", "sin": r"\sin", "cos": r"\cos", "tan": r"\tan"}
_NAME = re.compile(r"(.+?)(bar|hat|tilde)?(?:_(.+?))?('*)")
_SUM, _PRODUCT, _ATOM = (binding(Node(op)) for op in ("add", "mul", "name"))


def latex_of_name(name: str) -> str:
    r"""Such as `\hat{\theta}_{1}` for `thetahat_1`."""
    if rate := re.fullmatch("d(.+)/d(.+)", name):
        return rf"\frac{{d{_word(rate[1])}}}{{d{_word(rate[2])}}}"
    found = _NAME.fullmatch(name)
    assert found
    letter, accent, subscript, primes = found.groups()
    text = _word(letter)
    if accent:
        text = rf"\{accent}{{{text}}}"
    if subscript:
        text += f"_{{{_word(subscript)}}}"
    return text + primes


def _word(word: str) -> str:
    if word in GREEK.values():
        return f"\\{word}"
    return rf"\mathrm{{{word}}}" if len(word) > 1 and word.isalpha() else word


def latex_of_tree(node: Node, level: int = 0) -> str:
    """In brackets, if it binds less tightly than `level`."""
    text = _latex(node)
    return rf"\left({text}\right)" if binding(node) < level else text


def _latex(node: Node) -> str:
    op, args = node.op, node.args
    if not args and op not in BRACKETS and op not in _SIGNS:
        return _leaf(node)
    if op in ("add", "mul", "neg", "pm", "inv", "pow", "percent", "factorial"):
        return _arithmetic(node)
    if op == "chain":
        links = (f" {_SIGNS[link.op]} {latex_of_tree(link.args[1])}" for link in args)
        return latex_of_tree(args[0].args[0]) + "".join(links)
    if op in _SIGNS:
        return f" {_SIGNS[op]} ".join(latex_of_tree(arg, 3) for arg in args)
    items = [latex_of_tree(arg) for arg in args]
    listed = ", ".join(items)
    if op == ",":
        return listed
    if op in BRACKETS:
        return rf"\{{{listed}\}}" if op == "{}" else op[0] + listed + op[1]
    return _call(op, items)


def _leaf(node: Node) -> str:
    if node.op == "name":
        return latex_of_name(node.value)
    if node.op == "constant":
        return _CONSTANTS.get(node.value, str(node.value))
    digits, _, exponent = (node.typed or str(node.value)).lower().partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits


def _call(name: str, items: list[str]) -> str:
    if name == "sqrt":
        return rf"\sqrt{{{items[0]}}}"
    if name == "abs":
        return rf"\left|{items[0]}\right|"
    if name == "binomial":
        return rf"\binom{{{items[0]}}}{{{items[1]}}}"
    if name == "applied":
        spelt, *items = items
    elif name == "log" and len(items) == 2:
        spelt = rf"\log_{{{items.pop()}}}"
    else:
        spelt = _SPELT.get(name, rf"\operatorname{{{name}}}")
    return rf"{spelt}\left({', '.join(items)}\right)"


def _arithmetic(node: Node) -> str:
    op, args = node.op, node.args
    if op == "add":
        text = latex_of_tree(args[0])
        for arg in args[1:]:
            term = latex_of_tree(arg, _PRODUCT if arg.op == "add" else _SUM)
            text += f" {term}" if arg.op in ("neg", "pm") else f" + {term}"
        return text
    if op in ("mul", "inv"):
        return _product(args if op == "mul" else (node,))
    if op == "pow":
        return f"{latex_of_tree(args[0], _ATOM)}^{{{latex_of_tree(args[1])}}}"
    if op in ("percent", "factorial"):
        return latex_of_tree(args[0], _ATOM) + (r"\%" if op == "percent" else "!")
    return ("- " if op == "neg" else r"\pm ") + latex_of_tree(args[0], _PRODUCT)


def _product(factors: tuple[Node, ...]) -> str:
    """Each division puts all that came before it over a bar."""
    text = ""
    for index, factor in enumerate(factors):
        if factor.op == "inv":
            top = latex_of_tree(factors[0]) if index == 1 else text or "1"
            text = rf"\frac{{{top}}}{{{latex_of_tree(factor.args[0])}}}"
            continue
        own = latex_of_tree(factor, _PRODUCT)
        starts_with_number = own[0] in "0123456789." or own.startswith(r"\frac")
        if text:
            text += r" \cdot " if starts_with_number else " "
        text += own
    return text
