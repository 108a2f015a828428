"""A line as a chain: its parts, and the link that stands before each."""

import re
from typing import NamedTuple

from trainer.marking.reading.brackets import outside_brackets
from trainer.marking.reading.line import Link
from trainer.marking.reading.phrases import VERBS, without_lead

_MAY_HAVE_LINK = re.compile(r"[=≈~∝]|(?<!\\fr)[a-z]{2} |, [ar]|i\.e")
"""A sign, or the end of a word. Looking for these is quicker than looking for a link."""
_IN_A_LABEL = r"(?:(?<=\ at\ \w)|(?<=\ at\ \w\ ))=\ ?-?[\w.]+(?:\ is\b|\ ?[=≈])"
"""The first sign of `slope at x = 1 is 3`."""
_LINK = re.compile(
    rf"""(?<![<>!=/]) (?!{_IN_A_LABEL}) = (?![<>/]) =?  # = and ==, but not <=, != or =>
    | (?<=\d!)=  # 5!=120
    | [≈~∝]=? | :\ ?=
    | \b(?:is\ )?(?:equals|(?<!or\ )equal\ to|proportional\ to)
    | \b(?:(?:which|that)\ is|i\.e\.?,?)
    | \b(?:is\ )?at\ (?:the\ point\ )?(?=\()  # The minimum is at (2, 1).
    | \b(?:which\ |to\ )?(?:{VERBS})\b
        (?!\ (?:not|at\ [lm]|greater|more|less|in\b))  # `is at least` makes an inequality.
        (?![^=≈:\d]*[=≈:])  # In `chance that it is red = 0.2` the verb is part of the label.
    | (?:\bor\ |(?<=[\d%)}}],)\ |(?<=[\d%)}}])\ )(?=about|approx|roughly)  # 9/13, about 0.69
    """,
    re.VERBOSE,
)
_APPROXIMATE = re.compile("≈|~|about|approx|roughly|around|circa", re.IGNORECASE)


class Side(NamedTuple):
    """A label, a formula or a value in a chain."""

    link: Link
    text: str


def split_chain(text: str, opening: str = "", is_rounded: bool = False) -> list[Side]:
    """The sides of `P(X = 1) = 9/13 ≈ 0.69`. The last is empty if the chain ends in a link.

    `opening` and `is_rounded` tell what `phrases.unwrapped` took off the two ends of the line.
    """
    if not _MAY_HAVE_LINK.search(text):
        return [Side(_link(opening), text)]
    sides: list[Side] = []
    start, sign = 0, opening
    for found in _LINK.finditer(outside_brackets(text)):
        side = _side(sign, text[start : found.start()].strip(", "))
        if side.text:
            sides.append(side)
            sign = found[0]
        else:  # Two links in a row, as in `is ≈`, are one.
            sign += text[start : found.end()]
        start = found.end()
    sides.append(_side(sign, text[start:].strip()))
    if is_rounded and len(sides) > 1:
        sides[-1] = Side("≈", sides[-1].text)
    return sides


def _side(sign: str, typed: str) -> Side:
    """Words such as "about" before the value belong to its link."""
    text = without_lead(typed)
    return Side(_link(sign + typed.removesuffix(text)), text)


def _link(sign: str) -> Link:
    """What a sign or the words for one claim, such as ≈ for "is roughly"."""
    if not sign.strip():
        return ""
    if "∝" in sign or "proportional" in sign:
        return "∝"
    return "≈" if _APPROXIMATE.search(sign) else "="
