"""The ways that people write sets, lists of solutions, matrices and distributions."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise, zip_longest

from trainer.marking.reading.labels import is_name
from trainer.maths.distributions import FAMILIES, Family
from trainer.maths.errors import UnreadableError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    STATEMENTS,
    Node,
    apply,
    names,
    number,
    signs_chosen,
    substituted,
    symbol,
)

TakesOther = Callable[[str], bool]

_FAMILY_NAMES = {
    word.lower(): name
    for name, family in FAMILIES.items()
    for word in (name, *family.also.split(), *family.typed_as.split())
}
_CALL = re.compile(r"\{?\s*([^\W\d]+)\s*\}?\s*(?:distribution\s*)?[(\[](.*)[)\]]")
_WORDED = re.compile(r"^\s*(mean|variance|var|sd|precision|shape|rate|scale):? +(?![ =])")
_BUILDER = re.compile(
    r"[{⦃]\s*([^\W\d]\w*)\s*(?:in\s*(?:R|\(-∞, ∞\))\s*)?(?:[|:]|such that)(.*)[}⦄]"
)
_EVERYTHING = re.compile(
    r"(?:^|(?<=in ))R(?=$|,| and| *without| *- *[{⦃])"
    r"|^(?:[a-z] can be )?(?:[Aa]ll|[Aa]ny|[Ee]very) (?:the )?"
    r"(?:real(?:s| numbers?| values?| [a-z])?|[a-z])(?=$| without)"
)
_NOTHING = re.compile(
    r"(?:the )?empty(?: set)?|none|(?:(?:\w+ ){0,2}has )?no (?:real )?(?:solutions?|roots?)",
    re.IGNORECASE,
)


def says_nothing_fits(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def respelt_angles(text: str, radians: bool) -> str:
    """Unless the key is in radians, ° is only a unit, except in the argument of a function."""
    if "rad" in text:
        text = re.sub(r" rad(?:ians?|s)?\b", "", text)
    if "°" in text and not radians and not re.search("sin|cos|tan|sec|cot|csc", text):
        return text.replace("°", "")
    return text


def respelt_solutions(text: str) -> str:
    """`x1 = 2, x2 = 3` and `x_{1,2} = ±2`."""
    text = re.sub(r"(?<![\w.])([^\W\d])([1-9])(?= ?=)", r"\1_\2", text)
    return re.sub(r"^([^\W\d]+)_?[({]?1 ?[,/] ?_?2 ?[)}]?(?= ?=)", r"\1", text)


def says_everything_fits(text: str) -> bool:
    return bool(_EVERYTHING.fullmatch(text))


def respelt_set(text: str, kind: str) -> str:
    if built := _BUILDER.fullmatch(text):
        return built[2].strip()
    if says_nothing_fits(text):
        return "{}"
    text = re.sub(r"(?<=[)\]}⦄])\s*[Uu]\s*(?=[(\[\]{⦃].*[,;}⦄])", " union ", text)
    if kind in ("interval", "inequality") or " in " in text:
        text = re.sub(r",? except (?:for )?(?:[a-z] ?= ?)?(.+)", r" without {\1}", text)
        text = _EVERYTHING.sub("(-∞, ∞)", text)
        text = re.sub(r"(?<=[)\]])\s*[-\\]\s*(?=[{⦃])", " without ", text)
        text = re.sub(r"(^|union|in)\s*\]", r"\1 (", text)
        text = re.sub(r"\[\s*(?=$|union)", ") ", text)
    return text


def respelt_matrix(text: str, kind: str) -> str:
    """`[1 2; 3 4]`, `matrix([1, 2], [3, 4])` and `<1, 2>`."""
    text = re.sub(r"^(?:matrix|(?:np\.)?array|vector)\s*(?=\()", "", text, flags=re.IGNORECASE)
    text = re.sub(r"^<(.*)>$", r"(\1)", text)
    if kind == "tuple":
        return re.sub(r"(?<=[)\]])\^\(?T\)?$", "", text)
    if "," not in text:
        text = re.sub(r"(?<=[\w)\]])\s+(?=-?[\w(\[.])", ", ", text)
    return re.sub(r"\]\s*\[", "], [", text)


def scaled(tree: Node) -> Node:
    """A multiple or the transpose of a matrix or a vector, worked out."""
    if tree.op == "pow" and tree.args[1] == symbol("T") and tree.args[0].op in ("[]", "()"):
        rows = [row.args if row.op in ("[]", "()") else (row,) for row in tree.args[0].args]
        if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            return Node("[]", tuple(Node("[]", column) for column in zip(*rows, strict=True)))
    arrays = [arg for arg in tree.args if tree.op in ("mul", "neg") and arg.op in ("[]", "()")]
    if len(arrays) != 1:
        return tree
    (array,) = arrays
    items = (Node(tree.op, tuple(i if a is array else a for a in tree.args)) for i in array.args)
    return Node(array.op, tuple(map(scaled, items)))


def family_named(text: str) -> str | None:
    call = _CALL.fullmatch(text)
    return _FAMILY_NAMES.get(call[1].lower()) if call else None


def distribution(text: str, tree_of: Callable[[str], Node], takes_other: TakesOther) -> Node:
    text = re.sub(r"^an? | distribution$", "", text)
    call, name = _CALL.fullmatch(text), family_named(text)
    if not call or not name:
        return tree_of(text)
    if (
        call[1] == "B"
        and re.search(r", ?(?:0?\.\d+|\d+/\d+|p)$", call[2])
        and takes_other("family")
    ):
        name = "Binomial"
    inside = re.sub(r"^\s*[^\W\d]\w*\s*[|;](?=.*,|[^|;]*$)", "", call[2])
    placed: dict[int, Node] = {}
    for index, item in enumerate(_items(inside)):
        label, _, value = _WORDED.sub(r"\1=", item).rpartition("=")
        label = re.sub(r"^(?:sigma|s)\^.?2.?$", "variance", plain_name(label.strip()).lower())
        tree = tree_of(value)
        if label and not FAMILIES[name].any_number:
            index, tree = _labelled_parameter(FAMILIES[name], label, tree)
        if index < 0 or index in placed:
            raise UnreadableError(f"'{label}' is not expected. Write {FAMILIES[name].usage}")
        placed[index] = tree
    function = FUNCTIONS[name]
    if not function.fewest <= len(placed) <= function.most or max(placed) >= len(placed):
        raise UnreadableError(f"the number of parameters is wrong. Write {function.usage}")
    return Node(name, tuple(placed[index] for index in range(len(placed))))


def _labelled_parameter(family: Family, label: str, tree: Node) -> tuple[int, Node]:
    """The position and value of the parameter that a label gives. The position is -1 if none."""
    for index, parameter in enumerate(family.parameters):
        if label in parameter.labels.split():
            return index, tree
        is_root = label in parameter.square_of.split()
        if is_root or label in parameter.inverse_of.split():
            if tree.op == "neg":
                raise UnreadableError(f"'{label}' cannot be negative")
            return index, apply("pow", tree, number(2)) if is_root else apply("inv", tree)
    return -1, tree


def _items(text: str) -> list[str]:
    """Split at semicolons, or failing that at commas with a space, or at any commas."""
    depth, masked = 0, ""
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        masked += "_" if depth else character
    decimal_commas = re.search(r"(?<![\d.])0,\d", masked) and ", " in masked
    separator = ";" if ";" in masked else ", " if decimal_commas else ","
    stops = [-1, *(found.start() for found in re.finditer(separator, masked)), len(text)]
    return [text[start + 1 : stop] for start, stop in pairwise(stops)]


def unlabelled(tree: Node, takes_other: TakesOther) -> Node:
    """`x = 1, y = 2` as a tuple. Labels out of alphabetical order leave its order in doubt."""
    if tree.op not in (",", "and"):
        return tree
    if any(item.op != "=" or not is_name(item.args[0]) for item in tree.args):
        return tree
    items = list(tree.args)
    by_label = sorted(items, key=lambda item: str(item.args[0].value))
    if by_label != items and (
        names(*(i.args[0] for i in items)) <= set("xyz") or takes_other("order")
    ):
        items = by_label
    return Node(",", tuple(item.args[1] for item in items))


def flattened(tree: Node) -> Node:
    """`2, 5 and 7` and `x = 1, 2 or 3` as plain lists."""
    last = tree.args[-1] if tree.op == "," else tree
    if last is not tree and last.op in ("and", "or") and last.args[-1].op not in STATEMENTS:
        return Node(",", (*tree.args[:-1], *last.args))
    return tree


def _takes_usual(doubt: str) -> bool:
    return False


def as_statement(
    tree: Node, variables: Collection[str] = (), takes_other: TakesOther = _takes_usual
) -> Node:
    """With `x = ±2`, `x = 2 or 3` and `x = 2, x = 3` spelt out as alternatives."""
    tree = flattened(tree)
    if tree.op == "=" and tree.args[1].op in (",", "or", "and"):  # put together from a chain
        first, *others = tree.args[1].args
        tree = Node(tree.args[1].op, (apply("=", tree.args[0], first), *others))
    if tree.op in (",", "or", "and") and len(variables) <= 1:
        tree = _unnumbered(tree, variables)
    if tree.op == "=" and {side.op for side in tree.args} == {"()"}:
        pairs = zip_longest(*(side.args for side in tree.args), fillvalue=apply("()"))
        return Node("and", tuple(apply("=", *pair) for pair in pairs))
    if tree.op in (",", "or", "and") and tree.args and tree.args[0].op in ("=", "!="):
        tree = _listed(tree)
    if tree.op == "," and all(item.op in STATEMENTS for item in tree.args):
        tree = Node(_comma_means(tree, takes_other), tree.args)
    if (
        tree.op == "="
        and tree.args[0].op == "name"
        and tree.args[1].op in COLLECTIONS - {"()", "[]"}
    ):
        return Node("in", tree.args)
    cases = signs_chosen(tree) if tree.op in STATEMENTS else [tree]
    return Node("and" if tree.op == "!=" else "or", tuple(cases)) if len(cases) > 1 else tree


def _listed(tree: Node) -> Node:
    """Each bare value belongs to the first one's symbol. "And" between its values lists them."""
    sign, subject = tree.args[0].op, tree.args[0].args[0]
    items = tuple(i if i.op in STATEMENTS else apply(sign, subject, i) for i in tree.args)
    if sign == "!=" and items != tree.args:
        return Node("and", items)
    gives_values = subject.op == "name" and all(
        item.op == "=" and item.args[0] == subject and not names(item.args[1]) for item in items
    )
    return Node("or" if gives_values else tree.op, items)


def _unnumbered(tree: Node, variables: Collection[str]) -> Node:
    """`x_1 = 2 and x_2 = 3` lists two values of x."""
    numbered = {name: symbol(name[:-2]) for name in names(tree) if re.fullmatch(r".+_\d", name)}
    unknowns = names(*numbered.values())
    lists_values = all(item.op == "=" and item.args[0].op == "name" for item in tree.args)
    if lists_values and len(numbered) > 1 and len(unknowns) == 1 and unknowns >= set(variables):
        return Node("or", substituted(tree, numbered).args)
    return tree


def _comma_means(tree: Node, takes_other: TakesOther) -> str:
    signs = {item.op for item in tree.args}
    if signs == {"="}:
        several = len({item.args[0] for item in tree.args}) > 1 and len(names(tree)) > 1
        return "and" if several else "or"
    if len(names(tree)) > 1 or "!=" in signs:
        return "and"
    return "or" if takes_other("list") else "and"


def respelt_key(text: str) -> str:
    """The spellings that need no kind to guide them."""
    text = re.sub(r"^(-?[\d.]+)°$", r"\1", text)
    return respelt_set(
        text, "interval" if re.search(r"[∞,].*[)\[\]]", text) and "[[" not in text else ""
    )
