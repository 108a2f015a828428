"""Any card as a front and a back in Markdown, which is all that other programs can ask."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future

from msgspec import Struct
from msgspec.structs import replace

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt, face
from trainer.deck.variants.generator import Generator
from trainer.system.workers import SECONDS, OverrunError, Workers, chunked, cores, in_order

DRAWS_FOR_EACH = 10
"""How many seeds are tried for each variant that is wanted, since draws can repeat."""


class FlatCard(Struct, frozen=True):
    """A card and its siblings, or one variant of them."""

    source: Card
    name: str
    """The card's first name, with a variant's number. It outlasts edits and renaming."""
    type: str
    """`flash`, `text` or `cloze`."""
    front: str
    back: str
    solution: str
    hints: list[str]
    needs_plot: bool
    """Its choices are plots, which no other program can draw."""


def flat_cards(cards: Sequence[Card], count: int) -> Iterator[FlatCard]:
    """In order. Siblings stay together, so naming one brings them all."""
    families: dict[str, Card] = {}
    for card in cards:
        families.setdefault(card.family, card)
    slow = [card for card in families.values() if card.has_formulas]
    drawn = _drawn(slow, count) if slow else {}
    for card in families.values():
        yield from drawn.get(card.name) or variants(card, count)


def variants(card: Card, count: int) -> list[FlatCard]:
    """Up to `count` that differ, from the lowest seeds, so that every export has the same."""
    if card.sibling == "reverse":
        card = replace(card, question=str(card.answer), answer=card.question)
    generator, found = Generator(card), dict[object, FlatCard]()
    for seed in range(count * DRAWS_FOR_EACH if card.generator else 1):
        variant = generator.draw(seed)
        shown = face(variant)
        kind = "flash" if card.parts else card.traits.exported_as
        front, back, solution = _sides(shown)
        if kind == "cloze":
            front, back = variant.fill(card.question).strip(), ""
        name = (
            f"{generator.first_name} {len(found) + 1}" if card.generator else generator.first_name
        )
        hints = [hint for prompt in shown.prompts for hint in prompt.hints]
        needs_plot = any(prompt.figure for prompt in shown.prompts)
        # The same choices in another order make no new variant.
        asked = shown.introduction, *(prompt.question for prompt in shown.prompts)
        flat = FlatCard(card, name, kind, front, back, solution, hints, needs_plot)
        found.setdefault((asked, "" if card.traits.has_choices else back), flat)
        if len(found) == count:
            break
    return list(found.values())


def _drawn(cards: list[Card], count: int) -> dict[str, list[FlatCard]]:
    with Workers(min(cores(), 1 + len(cards) // 50)) as workers:

        def submit(chunk: list[Card]) -> Future[list[FlatCard]]:
            return workers.submit(variants, *chunk, count, seconds=2 * SECONDS + count / 10)

        def lost(card: Card, error: OverrunError) -> list[FlatCard]:
            raise card.overran(error)

        drawn = in_order(chunked(cards, 1), submit, lost)
        return {card.name: each for card, each in zip(cards, drawn, strict=True)}


def _sides(shown: Face) -> tuple[str, str, str]:
    fronts, backs, solutions = [shown.introduction], [], []
    for number, prompt in enumerate(shown.prompts, 1):
        label = f"**({number})** " if prompt.part else ""
        fronts += [label + prompt.question.strip(), _choices(prompt)]
        backs.append(label + prompt.answer.strip())
        solutions.append(prompt.solution and label + prompt.solution)
    return paragraphs(*fronts), paragraphs(*backs), paragraphs(*solutions, shown.solution)


def _choices(prompt: Prompt) -> str:
    return "  \n".join(f"({label}) {choice}" for label, choice in prompt.choices.items())


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, map(str.strip, texts)))
