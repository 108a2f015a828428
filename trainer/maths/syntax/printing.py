"""A tree as text that reads back with one meaning."""

from trainer.maths.syntax.tree import RELATIONS, SET_OPERATIONS, Node

_SUM, _PRODUCT, _POWER, _ATOM = 6, 7, 8, 9
_LEVELS = {",": 0, "or": 1, "and": 2, "not": 3, "chain": 4, "in": 4, "add": _SUM}
_LEVELS |= dict.fromkeys(RELATIONS, 4) | dict.fromkeys(SET_OPERATIONS, 5)
_LEVELS |= {"neg": _SUM, "pm": _SUM, "mul": _PRODUCT, "inv": _PRODUCT}
_LEVELS |= {"pow": _POWER, "percent": _POWER, "factorial": _POWER}
BRACKETS = ("()", "[]", "[)", "(]", "{}")


def text_of(node: Node, level: int = 0) -> str:
    """In brackets, if it binds less tightly than `level`."""
    text = _text(node)
    return f"({text})" if binding(node) < level else text


def binding(node: Node) -> int:
    """How tightly the node holds together when it is written: a sum less so than a product."""
    if node.op != "number" or node.typed:
        return _LEVELS.get(node.op, _ATOM)
    return _SUM if node.value < 0 else _PRODUCT if node.value % 1 else _ATOM


def _text(node: Node) -> str:
    op, args = node.op, node.args
    if op == "DNE":
        return op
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
    if op in BRACKETS:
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
