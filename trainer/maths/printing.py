"""Values and trees as text that reads back with one meaning, and as LaTeX."""

from fractions import Fraction

from trainer.maths.distributions import FAMILIES
from trainer.maths.tree import RELATIONS, SET_OPERATIONS, Node
from trainer.maths.values import Compound, Value, tree_of

_SUM, _PRODUCT, _POWER, _ATOM = 6, 7, 8, 9
_LEVELS = {",": 0, "or": 1, "and": 2, "not": 3, "chain": 4, "in": 4, "add": _SUM}
_LEVELS |= dict.fromkeys(RELATIONS, 4) | dict.fromkeys(SET_OPERATIONS, 5)
_LEVELS |= {"neg": _SUM, "pm": _SUM, "mul": _PRODUCT, "inv": _PRODUCT}
_LEVELS |= {"pow": _POWER, "percent": _POWER, "factorial": _POWER}
_BRACKETS = ("()", "[]", "[)", "(]", "{}")
_LATEX = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "union": r"\cup", "intersect": r"\cap"}
_LATEX |= {"without": r"\setminus", "and": r"\text{ and }", "or": r"\text{ or }"}


def exact_text(value: Value) -> str:
    """Text that the marker reads back. A text is itself."""
    return value if isinstance(value, str) else literal(value)


def literal(value: Value) -> str:
    """Text that a formula reads back as an equal value."""
    return str(value) if type(value) in (int, Fraction) else text_of(tree_of(value))


def text_of(node: Node, level: int = 0) -> str:
    """In brackets, if it binds less tightly than `level`."""
    text, own = _text(node), _LEVELS.get(node.op, _ATOM)
    if node.op == "number":
        own = _SUM if text[0] == "-" else _PRODUCT if "/" in text else _ATOM
    return f"({text})" if own < level else text


def _text(node: Node) -> str:
    op, args = node.op, node.args
    if op == "text":
        return f"'{node.value}'" if '"' in node.value else f'"{node.value}"'
    if op in ("number", "name", "constant"):
        return node.typed or str(node.value)
    if op in ("add", "mul", "neg", "pm", "inv", "pow", "percent", "factorial"):
        return _arithmetic(op, args)
    if op == "chain":
        links = (f" {link.op} {text_of(link.args[1], 5)}" for link in args)
        return text_of(args[0].args[0], 5) + "".join(links)
    if op == "applied":
        return _text(Node(args[0].value, args[1:]))
    if op == "not":
        return f"not {text_of(args[0], 3)}"
    if op in _LEVELS and op != ",":
        return f" {op} ".join(text_of(arg, 3 if op == "or" else _LEVELS[op] + 1) for arg in args)
    items = ", ".join(text_of(arg, 1) for arg in args)
    if op in _BRACKETS:
        return op[0] + items + op[1]
    return items if op == "," else f"{op}({items})"


def _arithmetic(op: str, args: tuple[Node, ...]) -> str:
    if op == "add":
        terms = [text_of(arg, _SUM + (arg.op == "add")) for arg in args]
        signed = (f" {t[0]} {t[1:]}" if t[0] in "-±" else f" + {t}" for t in terms[1:])
        return terms[0] + "".join(signed)
    if op == "mul":
        rest = (
            f"/{text_of(arg.args[0], _POWER)}" if arg.op == "inv" else f"*{text_of(arg, _POWER)}"
            for arg in args[1:]
        )
        return text_of(args[0], _POWER) + "".join(rest)
    if op == "pow":
        return f"{text_of(args[0], _ATOM)}^{text_of(args[1], _ATOM)}"
    if op in ("percent", "factorial"):
        return text_of(args[0], _ATOM) + ("%" if op == "percent" else "!")
    if op == "inv":
        return f"1/{text_of(args[0], _POWER)}"
    return ("-" if op == "neg" else "±") + text_of(args[0], _PRODUCT)


def latex(value: Value) -> str:
    if isinstance(value, bool | str):
        return rf"\text{{{exact_text(value)}}}"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, Fraction):
        return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    if isinstance(value, tuple):
        if not value or not all(isinstance(row, tuple) for row in value):
            return _compound_latex("[]", value)
        rows = r" \\ ".join(" & ".join(map(latex, row)) for row in value)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if isinstance(value, Compound):
        return _compound_latex(value.op, value.items)
    from trainer.maths.symbolic import latex_of

    return latex_of(value)


def _compound_latex(op: str, items: tuple[Value, ...]) -> str:
    listed = ", ".join(map(latex, items))
    if op in FAMILIES:
        return (r"\mathcal{N}" if op == "N" else rf"\text{{{op}}}") + f"({listed})"
    if op in _BRACKETS:
        return rf"\{{{listed}\}}" if op == "{}" else op[0] + listed + op[1]
    if op == "chain":
        links = (f" {_LATEX.get(link.op, link.op)} {latex(link.items[1])}" for link in items)
        return latex(items[0].items[0]) + "".join(links)
    if op == "not":
        return rf"\neg ({listed})"
    parts = (
        f"({latex(item)})" if getattr(item, "op", "") in ("and", "or") else latex(item)
        for item in items
    )
    return f" {_LATEX.get(op, op)} ".join(parts)
