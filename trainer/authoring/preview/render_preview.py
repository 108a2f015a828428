"""A preview laid out for a terminal, by the renderers that the learner's screens use."""

from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from trainer.authoring.preview.preview import Preview, ShownMistake
from trainer.deck.variants.face import Prompt
from trainer.deck.variants.figure import Figure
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
            blocks.append(_plot(prompt.figure))
            choices = [(label, Prose(text)) for label, text in prompt.choices.items()]
            blocks.append(labelled(*choices) if choices else None)
        blocks.append(labelled(*_rows(prompt, mistakes)))
    closing: list[tuple[str, RenderableType]] = []
    if face.solution:
        closing.append(("Solution", Prose(face.solution)))
    if named := preview.readable_values.items():
        values = [Text(printable(f"{name} = {text}")) for name, text in named]
        closing.append(("Values", Columns(values, padding=(0, 3))))
    blocks.append(labelled(*closing) if closing else None)
    return spaced(*blocks, _plot(preview.figure))


def _plot(figure: Figure | None) -> RenderableType | None:
    if figure is None:
        return None
    from trainer.display.plots.plot import Plot

    return Plot(figure)


def _rows(prompt: Prompt, mistakes: list[ShownMistake]) -> Iterator[tuple[str, RenderableType]]:
    yield "Key", Prose(prompt.answer)
    yield from (("Idea", Prose(idea)) for idea in prompt.ideas)
    for name, answer, feedback in mistakes:
        heading = Text.assemble(inline(answer), "  ", (printable(name), MUTED))
        yield "Mistake", Group(heading, Prose(feedback)) if feedback else heading
    yield from (("Hint", Prose(hint)) for hint in prompt.hints)
    if prompt.solution:
        yield "Solution", Prose(prompt.solution)
