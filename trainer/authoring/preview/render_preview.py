"""A preview laid out for a terminal, by the renderers that the learner's screens use."""

from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from trainer.authoring.preview.preview import Preview, ShownMistake
from trainer.deck.variants.face import Prompt
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose, inline
from trainer.display.palette import MUTED
from trainer.display.text import printable


def render_preview(preview: Preview, questions: bool = True) -> Group:
    """Without `questions`, only what the learner does not see at first."""
    face = preview.face
    blocks: list[RenderableType | None] = []
    if questions and face.introduction:
        blocks.append(Prose(face.introduction))
    for prompt, mistakes in zip(face.prompts, preview.mistakes, strict=True):
        if prompt.part:
            blocks.append(Text(printable(f"Part {prompt.part}"), "bold"))
        if questions:
            blocks.append(Prose(prompt.question))
            choices = [(label, Prose(text)) for label, text in prompt.choices.items()]
            blocks.append(labelled(*choices) if choices else None)
        blocks.append(labelled(*_rows(prompt, mistakes)))
    closing: list[tuple[str, RenderableType]] = []
    if face.solution:
        closing.append(("Solution", Prose(face.solution)))
    if preview.values:
        values = [Text(printable(f"{name} = {text}")) for name, text in preview.values.items()]
        closing.append(("Values", Columns(values, padding=(0, 3))))
    blocks.append(labelled(*closing) if closing else None)
    if preview.figure:
        from trainer.display.plots.plot import Plot

        blocks.append(Plot(preview.figure))
    return spaced(*blocks)


def _rows(prompt: Prompt, mistakes: list[ShownMistake]) -> Iterator[tuple[str, RenderableType]]:
    yield "Key", Prose(prompt.answer)
    yield from (("Idea", Prose(idea)) for idea in prompt.ideas)
    for name, answer, feedback in mistakes:
        heading = Text.assemble(inline(answer), "  ", (printable(name), MUTED))
        yield "Mistake", Group(heading, Prose(feedback)) if feedback else heading
    yield from (("Hint", Prose(hint)) for hint in prompt.hints)
    if prompt.solution:
        yield "Solution", Prose(prompt.solution)
