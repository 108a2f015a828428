"""Which of a part's choices a variant shows, and in what order.

Sheets that were handed out depend on the order of the calls to `below`: keep it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.deck.model.card import Part
from trainer.maths.errors import FormulaError
from trainer.maths.library.draws import Below


class ShownChoice(NamedTuple):
    position: int
    """Among the choices as they are written."""
    text: str
    right: bool
    """By its `right`. Where the part has an `answer` instead, this is always false."""


def arranged(part: Part, truths: Sequence[bool], below: Below) -> list[int]:
    """The positions of the choices to show. `truths` says which are right on their own account."""
    options = part.options
    pinned = [index for index, option in enumerate(options) if option.is_pinned]
    free = [index for index, option in enumerate(options) if not option.is_pinned]
    if part.pick:
        free = sorted(_picked(part, _shuffled(free, below), pinned, truths, below))
    return (_shuffled(free, below) if part.shuffle else free) + pinned


def _picked(
    part: Part, pool: list[int], pinned: list[int], truths: Sequence[bool], below: Below
) -> list[int]:
    """`part.pick` of a shuffled pool, such that the question has an answer."""
    options = part.options
    right = [index for index in pool if truths[index]]
    pinned_is_right = any(truths[index] for index in pinned)
    if not part.takes_several:
        wrong = [index for index in pool if not truths[index]]
        pool = _shuffled(wrong if pinned_is_right else wrong + right[:1], below)
        right = right[:1]
    if len(pool) < part.pick:
        mend = "Add more, lower `pick`, or set `several: true`"
        raise FormulaError(f"there are too few wrong choices to pick {part.pick}. {mend}")
    picked = pool[: part.pick]
    has_answer = pinned_is_right or any(options[index].is_fallback for index in pinned)
    if right and not has_answer and not any(truths[index] for index in picked):
        picked[-1] = right[0]
    return picked


def _shuffled(items: list[int], below: Below) -> list[int]:
    left = list(items)
    return [left.pop(below(len(left))) for _ in items]


def by_label(
    part: Part, order: list[int], texts: list[str], truths: Sequence[bool]
) -> dict[str, ShownChoice]:
    """Labels are letters, unless a choice is one. A picture goes by its label."""
    options = part.options
    lettered = not any(len(bare := text.strip("$*`")) == 1 and bare.isalpha() for text in texts)
    none_is_right = not any(truths[index] for index in order)
    shown = {}
    for number, (index, text) in enumerate(zip(order, texts, strict=True)):
        label = chr(ord("a") + number) if lettered else str(number + 1)
        right = none_is_right if options[index].is_fallback else truths[index]
        shown[label] = ShownChoice(index, text or f"Picture {label.upper()}", right)
    right_ones = sum(choice.right for choice in shown.values())
    if not part.answer and not right_ones:
        mend = "Add a `require`, or a choice with `right: otherwise`"
        raise FormulaError(f"no choice is right. {mend}")
    if right_ones > 1 and not part.takes_several:
        raise FormulaError(f"{right_ones} choices are right. Add a `require`, or `several: true`")
    return shown
