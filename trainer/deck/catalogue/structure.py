"""What a card needs beyond the right shapes: usable ids, and the keys that suit its type."""

import re
from collections.abc import Iterator, Sequence
from math import isclose
from typing import Any

from trainer.deck.model import cloze
from trainer.deck.model.card import Mistake, Part, WrittenCard
from trainer.deck.model.card_types import CARD_TYPES
from trainer.deck.model.lesson import Lesson
from trainer.deck.problem import Place
from trainer.deck.variants.scene import step_cards
from trainer.deck.variants.slider import slider_misfits
from trainer.deck.yaml.validate import Misfit
from trainer.deck.yaml.yaml_pitfalls import QUOTE

MAX_TEXT = 100_000
MAX_STEPS = 200
MAX_CHOICES = 26
MAX_POOL = 200
MAX_SIBLINGS = 200

_ID = re.compile(r"[^\s/\\#:.-][^\s/\\#:]{0,199}")
_TYPED_KEYS = {key for traits in CARD_TYPES.values() for key in traits.keys}
_FOREIGN_KEYS = {name: _TYPED_KEYS - traits.keys for name, traits in CARD_TYPES.items()}
"""For each type, the keys that only other types have."""
_NOT_WITH_PARTS = ("answer", "accept", "ideas", "mistakes", "reversed")


def bad_id(name: str, place: Place) -> list[Misfit]:
    if _ID.fullmatch(name):
        return []
    rule = "An id starts with a letter or digit and has no space, /, \\, # or :."
    return [((*place, "id"), f"'{name[:40]}' cannot be an id. {rule}")]


def as_typed(raw: dict[str, Any], key: str, items: Sequence[object]) -> list[dict[str, Any]]:
    """What each of the items was read from. One may stand for a list, and the key be misspelt."""
    typed = raw.get(key, [{}] * len(items))
    return typed if isinstance(typed, list) else [typed]


def misfits(card: WrittenCard, raw: dict[str, Any]) -> Iterator[Misfit]:
    if card.scaffold:
        yield from _parts(card.scaffold, raw, "scaffold")
    if not card.parts:
        yield from _part(card, raw, ())
        return
    yield from bad_id(card.id, ())
    for key in _NOT_WITH_PARTS:
        if raw.get(key):
            yield (key,), f"a card with parts has no '{key}' of its own. Move it into a part."
    if card.choices and not any(part.choices == card.choices for part in card.parts):
        yield ("choices",), "no part takes these 'choices'. Remove them."
    if any(option.right for option in card.options):
        yield ("choices",), "parts share these 'choices', so give each part its own 'answer'."
    total = sum(part.points for part in card.parts)
    parts_have_points = any("points" in part for part in as_typed(raw, "parts", card.parts))
    if "points" in raw and parts_have_points and not isclose(card.points, total):
        yield ("points",), f"the parts' points add up to {total:g}. Write that, or remove this."
    yield from _parts(card.parts, raw, "parts")


def _parts(parts: list[Part], raw: dict[str, Any], key: str) -> Iterator[Misfit]:
    yield from _repeats(parts, (key,))
    for index, (part, typed) in enumerate(zip(parts, as_typed(raw, key, parts), strict=True)):
        yield from _part(part, typed, (key, index))


def _part(part: Part, raw: dict[str, Any], place: Place) -> Iterator[Misfit]:
    yield from bad_id(part.id, place)
    if part.mistakes:
        yield from _repeats(part.mistakes, (*place, "mistakes"))
    traits = part.traits
    for key in _FOREIGN_KEYS[part.type].intersection(raw):
        types = " or ".join(name for name, other in CARD_TYPES.items() if key in other.keys)
        mend = (
            "Remove it: the deletions are the answers"
            if key == "answer"
            else f"Remove it, or set type: {types}"
        )
        yield (*place, key), f"a {part.type} card has no '{key}'. {mend}."
    if not part.question.strip():
        yield (*place, "question"), "the question is empty."
    elif max(len(part.question), len(part.answer), len(part.solution)) > MAX_TEXT:
        yield place, f"a card's text may have {MAX_TEXT:,} characters."
    elif traits.blanks:
        yield from _cloze(part.question, (*place, "question"))
    if isinstance(part.accept, dict):
        yield from _accept_by_blank(part, (*place, "accept"))
    if traits.has_choices:
        yield from (((*place, *at), message) for at, message in _choices(part))
    elif not part.answer and "answer" in traits.keys:
        mend = "Add it, or set type: cloze." if cloze.siblings(part.question) else "Add it."
        yield place, f"'answer' is missing. {mend}"
    elif isinstance(part.answer, list) and not traits.list_answer:
        mend = QUOTE if traits.formula else f"List other answers under 'accept'. {QUOTE}"
        yield (*place, "answer"), f"'answer' must be text, and YAML reads this as a list. {mend}"


def _choices(part: Part) -> Iterator[Misfit]:
    """Places are within the part."""
    options = part.options
    pinned = sum(option.is_pinned for option in options)
    says_which = any(option.right for option in options)
    if says_which and part.answer:
        yield ("answer",), "the choices say which is `right`, so remove 'answer'."
    elif not says_which and (part.pick or any(option.picture for option in options)):
        yield ("choices",), "in a pool or among pictures, give each right choice `right: true`."
    elif not says_which and not part.answer:
        yield (), "'answer' is missing. Add it, or give a choice `right: true`."
    if not 2 <= (part.pick + pinned if part.pick else len(options)) <= MAX_CHOICES:
        yield ("choices",), f"a {part.type} card needs from 2 to {MAX_CHOICES} 'choices'."
    elif not part.pick <= len(options) - pinned <= MAX_POOL:
        yield ("pick",), f"this needs from {part.pick} to {MAX_POOL} choices that are not `last`."
    for index, option in enumerate(options):
        if bool(option.text.strip()) == bool(option.picture):
            yield ("choices", index), "a choice needs either a 'text' or a 'picture'."


def _cloze(question: str, place: Place) -> Iterator[Misfit]:
    count = len(cloze.siblings(question))
    if cloze.unclosed(question):
        yield place, "a deletion is not closed. End it with }}, and balance the braces inside it."
    elif not count:
        yield place, "a cloze card needs a deletion, such as {{c1::hidden text}}."
    elif count > MAX_SIBLINGS:
        yield place, f"a cloze card may have {MAX_SIBLINGS} numbered deletions."


def _accept_by_blank(part: Part, place: Place) -> Iterator[Misfit]:
    """Only a cloze card asks for its blanks one at a time, so only it can have a list for each."""
    if not (part.traits.blanks and isinstance(part, WrittenCard)):
        yield place, "'accept' must be a list here. Only a cloze card maps each blank to its own."
        return
    blanks = cloze.siblings(part.question)
    for blank in part.accept:
        if blank not in blanks:
            yield (*place, blank), f"there is no blank '{blank}'. Use {', '.join(blanks)}."


def _repeats(items: Sequence[Part | Mistake], place: Place) -> Iterator[Misfit]:
    seen = set()
    for index, item in enumerate(items):
        if item.id in seen:
            yield (*place, index), f"duplicate id '{item.id}'. Give each its own."
        seen.add(item.id)


def lesson_misfits(lesson: Lesson, raw: dict[str, Any]) -> Iterator[Misfit]:
    """What is wrong with a lesson's structure. Places are within the lesson."""
    yield from bad_id(lesson.id, ())
    if not 0 < len(lesson.steps) <= MAX_STEPS:
        yield ("steps",), f"a lesson needs from 1 to {MAX_STEPS} steps."
        return
    raw_steps = as_typed(raw, "steps", lesson.steps)
    for index, (step, card) in enumerate(zip(lesson.steps, step_cards(lesson), strict=True)):
        found = list(slider_misfits(step.sliders, list(step.vars)))
        if step.question or step.answer or step.choices:
            found += misfits(card, raw_steps[index])
        if card.traits.blanks and isinstance(step.accept, dict):
            found.append((("accept",), "a step asks for all its blanks at once. Make this a list."))
        if len(step.text) > MAX_TEXT:
            found.append((("text",), f"a step's text may have {MAX_TEXT:,} characters."))
        yield from ((("steps", index, *place), message) for place, message in found)
