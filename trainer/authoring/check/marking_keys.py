"""Marking keys that could have no effect on the key that they are written beside."""

from collections.abc import Iterator

from trainer.deck.model.card import Part
from trainer.deck.problem import DeckError, Problem
from trainer.deck.variants.variant import Variant
from trainer.marking.kinds.contents import solutions
from trainer.marking.kinds.shape import RELATIONAL, described, kind_of
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.rules import MARKING_KEYS, Rules
from trainer.maths.syntax.tree import Node

_REPLACED_BY = {
    "digits": ("places", "tolerance", "satisfies"),
    "places": ("tolerance", "satisfies"),
    "tolerance": ("up_to", "satisfies"),
    "up_to": ("satisfies",),
    "unit": ("satisfies",),
    "item_credit": ("up_to", "satisfies"),
}


def check_marking_keys(variant: Variant) -> None:
    """A key that parts take from their card need only apply to one of them."""
    card = variant.card
    if card.parts_key == "scaffold":  # Its steps take `digits` whether or not they need it.
        return
    idle = {
        part.id: dict(_idle_keys(part, tree_of(variant.key(part))))
        for part in card.asked
        if part.traits.formula
    }
    problems: list[Problem] = []
    for part in (part for part in card.asked if part.id in idle):
        for key, reason in idle[part.id].items():
            inherited = bool(card.parts) and _keys_of(card)[key] == _keys_of(part)[key]
            if inherited and any(key not in others for others in idle.values()):
                continue
            place = (key,) if inherited else (*card.place_of(part), key)
            problems.append(card.problem(f"`{key}` of {card.family} {reason}. Remove it.", *place))
    if problems:
        raise DeckError(*problems)


def _keys_of(rules: Rules) -> dict[str, object]:
    values = (getattr(rules, name) for name in Rules.__struct_fields__)
    return dict(zip(MARKING_KEYS, values, strict=True))


def _idle_keys(part: Part, key: Node) -> Iterator[tuple[str, str]]:
    defaults = _keys_of(Rules())
    given = {name for name, value in _keys_of(part).items() if value != defaults[name]}
    kind = kind_of(key, part.kind)
    for name in sorted(given):
        if rival := next((each for each in _REPLACED_BY.get(name, ()) if each in given), None):
            yield name, f"has no effect beside `{rival}`"
        elif name == "variable" and not part.up_to:
            yield name, "has no effect without `up_to`"
        elif not _applies(name, part, key, kind):
            yield name, f"cannot apply to a key that is {described(kind)}"


def _applies(name: str, part: Part, key: Node, kind: str) -> bool:
    is_solved = kind == "equation" and bool(solutions(key) or subject_of(key))
    match name:
        case "digits" | "places":
            return kind not in ("expression", *RELATIONAL) or bool(solutions(key))
        case "tolerance":
            return kind not in RELATIONAL or is_solved
        case "up_to":
            has_symbols = kind == "expression" or (kind == "number" and bool(part.symbols))
            takes_each = kind == "set" and part.up_to == "constant"
            return has_symbols or is_solved or takes_each or kind in ("tuple", "matrix")
        case "form":
            needs = {"solved": RELATIONAL, "partial fractions": ("expression", "equation")}
            return kind in needs.get(part.form, (kind,))
        case "item_credit":
            return kind in ("set", "tuple", "matrix")
    return True
