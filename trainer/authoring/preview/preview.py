"""All that an author wants to see of a variant, as plain data. Formulas need a worker."""

import time
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from trainer.authoring.time_limits import limited
from trainer.deck.model.card import Card, Part
from trainer.deck.problem import DeckError
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.face import Face, Prompt, face
from trainer.deck.variants.figure import Figure
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.readable_key import readable_key
from trainer.deck.variants.variant import Variant
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import as_rational, exact_text, with_scalars
from trainer.maths.evaluate.decimals import ending_decimal, to_figures
from trainer.maths.evaluate.values import Value


class ShownMistake(NamedTuple):
    id: str
    answer: str
    feedback: str


class Preview(NamedTuple):
    face: Face
    values: dict[str, str]
    mistakes: list[list[ShownMistake]]
    """For each prompt, in Markdown."""
    figure: Figure | None
    readable_values: dict[str, str]
    """With decimals where the author wrote or drew decimals."""


def previews(
    card: Card, seeds: Sequence[int], given: Mapping[str, str], whole: bool = True
) -> list[Preview]:
    """As many as can be made in a second, up to a fault. `whole` adds mistakes and the picture."""
    generator, made = Generator(card), []
    end = time.process_time() + 1
    for seed in seeds:
        try:
            made.append(_preview(generator, seed, given, whole))
        except DeckError:
            if not made:
                raise
            break
        if time.process_time() > end:
            break
    return made


def _preview(generator: Generator, seed: int, given: Mapping[str, str], whole: bool) -> Preview:
    card = generator.card
    with limited(card):
        variant = generator.draw(seed, given)
        values, shown = variant.all_values(), face(variant)
        if not whole:
            return Preview(shown, values, [], None, {})
        mistakes = [list(_mistakes(variant, part)) for part in card.asked]
        readable = {name: _readable_value(variant, name) for name in card.vars}
        return Preview(shown, values, mistakes, figure(variant), readable)


def _readable_value(variant: Variant, name: str) -> str:
    value, formulas = variant.values[name], variant.formulas
    if formulas.is_decimal(formulas.variables[name]):
        value = with_scalars(value, _in_decimals)
    return exact_text(value)


def _in_decimals(scalar: Value) -> Value:
    try:
        number = as_rational(scalar)
    except (UndefinedError, UndecidedError):  # It holds a symbol, or is not real.
        return scalar
    short = ending_decimal(number)
    return short if isinstance(short, Decimal) else to_figures(number, 6)


def _mistakes(variant: Variant, part: Part) -> Iterator[ShownMistake]:
    for index, mistake in enumerate(part.mistakes):
        place = (*variant.card.place_of(part), "mistakes", index)
        try:
            if part.traits.formula:
                value = variant.evaluate(mistake.answer, place)
                answer = readable_key(variant, part, value).markdown
            else:
                answer = variant.fill(mistake.answer, place)
            if answer:  # a mistake that cannot be made in this variant may be left empty
                yield ShownMistake(mistake.id, answer, variant.fill(mistake.feedback, place))
        except DeckError:
            yield ShownMistake(mistake.id, "undefined for these values", "")


def as_record(preview: Preview) -> dict[str, Any]:
    """One line of `preview --json`."""
    shown = preview.face
    texts = [shown.introduction, *map(_asked, shown.prompts)]
    answers = {prompt.part: prompt.expected for prompt in shown.prompts}
    return {
        "card": shown.card,
        "seed": shown.seed,
        "values": preview.values,
        "question": "\n\n".join(text.strip() for text in texts if text),
        "answer": answers.get(None, answers),
    }


def _asked(prompt: Prompt) -> str:
    heading = f"({prompt.part}) " if prompt.part else ""
    choices = "".join(f"\n{label}) {choice}" for label, choice in prompt.choices.items())
    return heading + prompt.question.strip() + (choices and f"\n{choices}")
