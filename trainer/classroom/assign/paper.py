"""A variant as it stands on paper, where every part is in view at once."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from trainer.classroom.assignment import Dealt
from trainer.classroom.grade.mark_chunk import generator_for, variant_for
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, face
from trainer.deck.variants.figure import figure
from trainer.deck.variants.insertion import split
from trainer.deck.variants.paper import part_letter

_CODE_OR_COMMENT = re.compile(r"((`{1,3})(?!`).*?\2)|<!--(?:(?!<!--).)*?-->", re.DOTALL)


class Paper(NamedTuple):
    face: Face
    picture: Markup
    """Empty unless the question comes with one."""


def on_paper(card: Card, dealt: Dealt) -> Paper:
    variant = variant_for(generator_for(_discreet(card)), dealt.seed, dealt.values)
    if card.picture and card.picture.show == "always" and (drawn := figure(variant)):
        from trainer.display.html.drawing import drawing

        return Paper(face(variant), drawing(drawn))
    return Paper(face(variant), Markup())


def _discreet(card: Card) -> Card:
    """Without the author's comments, and with `your answer to (a)` for a key that a part quotes."""
    parts = [replace(part, question=_uncommented(part.question)) for part in card.parts]
    card = replace(card, question=_uncommented(card.question), parts=parts)
    if not (card.parts and card.generator):
        return card
    given, keys, parts = _formulas(card.question), dict[str, str](), []
    for at, part in enumerate(card.parts):
        parts.append(replace(part, question=_without(part.question, keys)))
        given |= _formulas(part.question) - keys.keys()
        answer = f"<<{part.answer}>>" if part.traits.formula else str(part.answer)
        keys |= dict.fromkeys(_formulas(answer) - given, f"your answer to ({part_letter(at)})")
    return replace(card, parts=parts)


def _uncommented(text: str) -> str:
    return _CODE_OR_COMMENT.sub(r"\1", text) if "-->" in text else text


def _formulas(text: str) -> set[str]:
    return {"".join(each.source.split()) for each in split(text)[0]}


def _without(text: str, keys: Mapping[str, str]) -> str:
    insertions, rest = split(text)
    pieces = []
    for each in insertions:
        if words := keys.get("".join(each.source.split())):
            shown = rf"\text{{[{words}]}}" if each.maths else f"[{words}]"
        else:
            digits = "" if each.digits is None else each.digits
            shown = f"<<{each.source}{each.format and f'| {each.format} {digits}'}>>"
        pieces += [each.before.replace("<<", r"\<<"), shown]
    return "".join(pieces) + rest.replace("<<", r"\<<")
