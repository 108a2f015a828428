"""A distribution as people write it: `Beta(10, 5)`, `N(mean = 0, sd = 2)` or `N(x | 0, 4)`."""

import re
from collections.abc import Callable

from trainer.marking.reading.brackets import outside_brackets, split_outside_brackets
from trainer.maths.distributions import FAMILIES, Family
from trainer.maths.errors import UnreadableError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.respelling import LETTER
from trainer.maths.syntax.tree import Node, apply, number

_FAMILY_NAMES = {
    word.lower(): name
    for name, family in FAMILIES.items()
    for word in (name, *family.also.split(), *family.typed_as.split())
}
_CALL = re.compile(  # Beta(10, 5), {N}(0, 4) and Beta distribution (10, 5)
    rf"\{{?\s*(?P<name>{LETTER}+)\s*\}}?\s*(?:distribution\s*)?[(\[](?P<inside>.*)[)\]]"
)
_VARIABLE = re.compile(rf"^\s*{LETTER}\w*\s*[|;](?=.*,|[^|;]*$)")
"""The x of `N(x | 0, 4)` and `N(x; 0, 4)`."""
_LABEL_WITH_NO_SIGN = re.compile(r"^(mean|variance|var|sd|precision|shape|rate|scale):? +(?![ =])")
_ENDS_IN_A_CHANCE = re.compile(r", ?(?:0?\.\d+|\d+/\d+|p)$")  # B(10, 1/3) may be a binomial.


def family_named(text: str) -> str | None:
    call = _CALL.fullmatch(text)
    return _FAMILY_NAMES.get(call["name"].lower()) if call else None


def distribution(
    text: str, tree_of: Callable[[str], Node], takes_other: Callable[[str], bool]
) -> Node:
    text = re.sub(r"^an? | distribution$", "", text)
    call, name = _CALL.fullmatch(text), family_named(text)
    if not call or not name:
        return tree_of(text)
    if call["name"] == "B" and _ENDS_IN_A_CHANCE.search(call["inside"]) and takes_other("family"):
        name = "Binomial"
    placed: dict[int, Node] = {}
    for index, item in enumerate(_parameters(_VARIABLE.sub("", call["inside"]))):
        label, _, value = _LABEL_WITH_NO_SIGN.sub(r"\1=", item).rpartition("=")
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


def _parameters(text: str) -> list[str]:
    """Beside decimal commas, only semicolons or commas with a space part them."""
    visible = outside_brackets(text)
    if ";" in visible:
        return split_outside_brackets(";", text)
    has_decimal_commas = re.search(r"(?<![\d.])0,\d", visible) and ", " in visible
    return split_outside_brackets(", " if has_decimal_commas else ",", text)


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
