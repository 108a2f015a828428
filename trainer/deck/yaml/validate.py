"""Fitting parsed YAML to a struct, with every misfit reported in an author's words.

msgspec does the work and stops at the first error. Only then is the value walked, to find the
other errors and to allow what people mean: one item for a list, `yes` for true, a key left empty.
"""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from trainer.deck.problem import Place
from trainer.deck.yaml.yaml_pitfalls import QUOTE
from trainer.errors import did_you_mean

T = TypeVar("T")
Misfit = tuple[Place, str]

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
_SCALARS = (inspect.IntType, inspect.FloatType, inspect.BoolType)
_SYNONYMS = {  # what other tools call our keys
    **dict.fromkeys(("front", "prompt", "text", "q"), "question"),
    **dict.fromkeys(("back", "key", "correct", "a"), "answer"),
    **dict.fromkeys(("variables", "params", "parameters"), "vars"),
    **dict.fromkeys(("constraints", "conditions"), "require"),
    "options": "choices",
    "decimals": "places",
    "explanation": "solution",
    "marks": "points",
    "name": "id",
}


def fit(raw: Any, struct: type[T], place: Place) -> tuple[T | None, list[Misfit]]:
    """With misfits, the struct is what was probably meant: good only for finding more faults."""
    try:
        return msgspec.convert(raw, struct, strict=False), []
    except msgspec.ValidationError:
        misfits: list[Misfit] = []
        mended = _walk(raw, _type_info(struct), place, misfits)
    try:
        return msgspec.convert(mended, struct, strict=False), misfits
    except msgspec.ValidationError as error:
        return None, misfits or [(place, f"{error}.")]


def _walk(raw: Any, wanted: inspect.Type, place: Place, misfits: list[Misfit]) -> Any:
    wanted = _likeliest(raw, wanted)
    match wanted, raw:
        case inspect.StructType(), dict():
            return _struct(raw, wanted, place, misfits)
        case inspect.DictType(value_type=item), dict():
            return {key: _walk(value, item, (*place, key), misfits) for key, value in raw.items()}
        case inspect.DictType(), list() | str() if place[-1] == "symbols":
            names = raw if isinstance(raw, list) else raw.split(",")
            return {str(name).strip(): "real" for name in names}
        case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item), _:
            items = raw if isinstance(raw, list) else [raw]
            return [_walk(value, item, (*place, i), misfits) for i, value in enumerate(items)]
        case inspect.TupleType(item_types=types), list() if len(raw) == len(types):
            return [_walk(raw[i], item, (*place, i), misfits) for i, item in enumerate(types)]
        case inspect.BoolType(), str() if raw.lower() in _TRUTH:
            return _TRUTH[raw.lower()]
        case inspect.LiteralType(values=values), str() if raw.lower() in values:
            return raw.lower()
        case inspect.IntType() | inspect.FloatType(), str() if _is_number(raw, wanted):
            return int(raw) if isinstance(wanted, inspect.IntType) else float(raw)
        case inspect.StrType(), str():
            return raw
    misfits.append((place, _expectation(raw, wanted, place)))
    if isinstance(wanted, inspect.LiteralType):
        return _meant(str(raw), map(str, wanted.values))
    return raw


def _likeliest(raw: Any, wanted: inspect.Type) -> inspect.Type:
    """Of a union's members, the one that has the shape of the value."""
    if isinstance(wanted, inspect.Metadata):
        return _likeliest(raw, wanted.type)
    if not isinstance(wanted, inspect.UnionType):
        return wanted
    members = [_likeliest(raw, member) for member in wanted.types]
    shapes: dict[type, tuple[type, ...]] = {
        dict: (inspect.StructType, inspect.DictType),
        list: (inspect.ListType, inspect.TupleType, inspect.VarTupleType),
        str: (inspect.StrType,),
    }
    found = next((each for each in members if isinstance(each, shapes[type(raw)])), members[0])
    if isinstance(found, inspect.StructType) and isinstance(members[0], inspect.StrType):
        # A text with a colon in it is read as a mapping too, but has none of the struct's keys.
        return found if any(field.encode_name in raw for field in found.fields) else members[0]
    return found


def _struct(
    raw: dict[str, Any], wanted: inspect.StructType, place: Place, misfits: list[Misfit]
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in wanted.fields}
    mended, covered = {}, set(raw)
    for key, value in raw.items():
        name = key if key in fields else _meant(key, fields)
        found: list[Misfit] = []
        if name and (value != "" or fields[name].required):
            item = _walk(value, fields[name].type, (*place, key), found)
            # A faulty number or truth value is left out, and its default stands in for it.
            is_left_out = found and isinstance(_likeliest(value, fields[name].type), _SCALARS)
            if not is_left_out and (name == key or name not in raw):
                mended[name] = item
        if name != key:
            found = [((*place, key), unknown_key(key, fields))]
            covered.add(name)
        misfits += found
    for key, field in fields.items():
        if field.required and key not in covered:
            mend = "`trainer check --fix` adds it." if key == "id" else "Add it."
            misfits.append((place, f"'{key}' is missing. {mend}"))
            if key in ("id", "question"):  # which the rest can be examined without
                mended[key] = f"unnamed-{place[-1]}" if place else "unnamed"
    return mended


def unknown_key(key: str, known: Collection[str]) -> str:
    if meant := _meant(key, known):
        return f"unknown key '{key}'. Did you mean '{meant}'?"
    return f"unknown key '{key}'. Remove it, or put a # before it to keep it as a comment."


def _meant(word: str, known: Iterable[str]) -> str:
    names = list(known)
    if (synonym := _SYNONYMS.get(word.lower())) in names:
        return synonym
    return next(iter(get_close_matches(word.lower(), names, n=1)), "")


def _is_number(text: str, wanted: inspect.IntType | inspect.FloatType) -> bool:
    kind: Any = int if isinstance(wanted, inspect.IntType) else float
    bounds = msgspec.Meta(**{name: getattr(wanted, name) for name in _BOUNDS})
    try:
        msgspec.convert(kind(text), Annotated[kind, bounds])
    except (ValueError, msgspec.ValidationError):
        return False
    return True


def _expectation(raw: Any, wanted: inspect.Type, place: Place) -> str:
    key = next((step for step in reversed(place) if isinstance(step, str)), "deck")
    what = f"'{key}'" if not place or place[-1] == key else f"each item of '{key}'"
    match wanted:
        case inspect.StrType():
            shape = "list" if isinstance(raw, list) else "mapping"
            return f"{what} must be text, and YAML reads this as a {shape}. {QUOTE}"
        case inspect.LiteralType(values=values):
            names = [str(value) for value in values]
            return f"{what} must be one of {', '.join(names)}.{did_you_mean(str(raw), names)}"
        case inspect.IntType() | inspect.FloatType():
            whole = "whole " if isinstance(wanted, inspect.IntType) else ""
            bounds = ((words, getattr(wanted, name)) for name, words in _BOUNDS.items())
            limits = "".join(f", {words} {x:.10g}" for words, x in bounds if x is not None)
            return f"{what} must be a {whole}number{limits}."
        case inspect.BoolType():
            return f"{what} must be true or false."
        case inspect.TupleType(item_types=types):
            return f"{what} must be a list of {len(types)} items."
    return f"{what} must be written as `name: value` lines."
