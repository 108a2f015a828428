"""A card with its answers, drawn without holding up the keys."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.containers import Container
from textual.widget import Widget

from trainer.deck.variants.face import Face
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.tui.widgets.frame import Body, TextView


def with_answers(face: Face) -> RenderableType:
    blocks: list[RenderableType] = [Prose(face.introduction)] if face.introduction else []
    for prompt in face.prompts:
        blocks.append(Prose(prompt.question))
        if prompt.choices:
            blocks.append(labelled(*((key, Prose(text)) for key, text in prompt.choices.items())))
        answer = prompt.expected if prompt.traits.blanks else prompt.answer
        blocks.append(labelled(("Answer", Prose(answer))))
    return spaced(*blocks)


class Previewed(Container):
    """A list or a form, with a preview under it, or beside it on a screen with these `WIDTHS`."""

    WIDTHS = [(0, "narrow"), (110, "wide")]
    DEFAULT_CSS = """
    Previewed > .preview { padding-left: 1; border: round $line; border-title-color: $muted; }
    .wide Previewed { layout: horizontal; }
    .wide Previewed > .subject { width: 3fr; margin-right: 1; }
    .wide Previewed > .preview { width: 2fr; }
    """
    SCOPED_CSS = False

    def __init__(self, subject: Widget, title: str = "") -> None:
        self._text = TextView()
        self.pane = Body(self._text, classes="preview")
        self.pane.border_title = title
        super().__init__(subject.add_class("subject"), self.pane)

    def draw(self, face: Callable[[], Awaitable[Face]]) -> None:
        """Show this face, or its fault, once it is ready. A later call overtakes this one."""
        self.run_worker(partial(self._draw, face), exclusive=True)  # type: ignore[arg-type]

    def explain(self, words: str) -> None:
        """Say why there is nothing to show."""
        self.workers.cancel_node(self)
        self._text.show(Text(words, MUTED))

    async def _draw(self, face: Callable[[], Awaitable[Face]]) -> None:
        try:
            self._text.show(with_answers(await face()))
        except InputError as error:
            self._text.show(Text(printable(str(error)), "yellow"))
