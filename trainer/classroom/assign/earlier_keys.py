"""Putting `[your answer to (a)]` wherever a later part would show the key of an earlier one.

An insertion shows a key when the two are equal on each of several trial variants. That finds the
key under any name or formula, and leaves alone a number that equals it only by chance.
"""

import re
from collections.abc import Hashable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from trainer.classroom.dealt import generator_for
from trainer.classroom.unseen_text import visible
from trainer.deck.model import cloze
from trainer.deck.model.card import Part
from trainer.deck.model.latex_spans import in_maths
from trainer.deck.variants.face import Face, Prompt
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.insertion import split
from trainer.deck.variants.paper import part_letter
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError

TRIALS = 8
SHORTEST_WRITTEN_KEY = 3
"""A shorter key, such as 2, that is written out in a later part is likelier a coincidence."""


def without_earlier_keys(variant: Variant, shown: Face) -> list[Prompt]:
    card = variant.card
    templates = _templates(generator_for(card)) if card.generator else [{}] * len(card.parts)
    prompts, seen, written = [], shown.introduction, dict[str, str]()
    for at, (part, prompt) in enumerate(zip(card.parts, shown.prompts, strict=True)):
        hidden = {
            variant.fill(old).strip(): variant.fill(new) for old, new in templates[at].items()
        }
        question = prompt.question
        if part.question in templates[at]:
            question = _asked(part, variant.fill(templates[at][part.question]), card.sibling)
        question = _without_written(question, written)
        choices = {
            label: _without_written(hidden.get(text, text).strip(), written)
            for label, text in prompt.choices.items()
        }
        prompts.append(replace(prompt, question=question, choices=choices))
        seen = "\n".join([seen, question, *choices.values()])
        key = prompt.expected
        is_fixed = not card.generator or key == str(part.answer).strip()
        if is_fixed and len(key) >= SHORTEST_WRITTEN_KEY and not _whole(key).search(visible(seen)):
            written[key] = _words(at)
    return prompts


def _asked(part: Part, question: str, sibling: str) -> str:
    return cloze.front(question, sibling) if part.traits.blanks else question


@lru_cache(256)
def _templates(generator: Generator) -> list[dict[str, str]]:
    """For each part, its texts that insert an earlier key, and what to fill in their place.

    A value that the student was `given` before it was asked for is no secret.
    """
    card, trials = generator.card, _Trials(generator)
    if not any("<<" in text for part in card.parts[1:] for text in _texts(part)):
        return [{}] * len(card.parts)
    given, keys, templates = trials.inserted(card.question), dict[Hashable, str](), []
    for at, part in enumerate(card.parts):
        quoting = (text for text in _texts(part) if trials.inserted(text) & keys.keys())
        templates.append({text: trials.hiding(text, keys) for text in quoting})
        for text in (_asked(part, part.question, card.sibling), *_texts(part)[1:]):
            given |= trials.inserted(text) - keys.keys()
        answers = part.answer if isinstance(part.answer, list) else [part.answer or part.question]
        for answer in answers:
            own = {trials.values(answer)} if part.traits.formula else trials.inserted(answer)
            keys = dict.fromkeys(own - given, _words(at)) | keys
    return templates


class _Trials:
    """A formula is known by its values on a few variants of one card."""

    def __init__(self, generator: Generator) -> None:
        self._generator, self._variants = generator, list[Variant]()

    def values(self, source: str) -> Hashable:
        self._variants = self._variants or [self._generator.draw(seed) for seed in range(TRIALS)]
        try:
            return tuple(str(variant.evaluate(source)) for variant in self._variants)
        except InputError:  # setting the sheet will report it, if it happens for a student
            return "".join(source.split())

    def inserted(self, text: str) -> set[Hashable]:
        return {self.values(each.source) for each in split(visible(text))[0]}

    def hiding(self, text: str, keys: Mapping[Hashable, str]) -> str:
        insertions, rest = split(text)
        pieces = []
        for each in insertions:
            if words := keys.get(self.values(each.source)):
                shown = _stand_in(words, each.maths)
            elif each.format:
                digits = "" if each.digits is None else each.digits
                shown = f"<<{each.source}| {each.format} {digits}>>"
            else:
                shown = f"<<{each.source}>>"
            pieces += [each.before.replace("<<", r"\<<"), shown]
        return "".join(pieces) + rest.replace("<<", r"\<<")


def _texts(part: Part) -> list[str]:
    return [part.question, *(option.text for option in part.options)]


def _without_written(text: str, keys: Mapping[str, str]) -> str:
    for key, words in keys.items():
        is_maths = in_maths(text)
        for found in reversed([*_whole(key).finditer(text)]):
            stand_in = _stand_in(words, is_maths(found.start()))
            text = text[: found.start()] + stand_in + text[found.end() :]
    return text


def _whole(key: str) -> re.Pattern[str]:
    """Finds the key, but not inside a longer word, decimal, fraction or LaTeX command."""
    return re.compile(rf"(?<![\w./\\]){re.escape(key)}(?![\w/]|[.,]\d)", re.IGNORECASE)


def _words(at: int) -> str:
    return f"your answer to ({part_letter(at)})"


def _stand_in(words: str, maths: bool) -> str:
    return rf"\text{{[{words}]}}" if maths else f"[{words}]"
