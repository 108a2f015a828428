"""A card with its answers, drawn without holding up the keys."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from trainer.deck.variants.face import Face
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.tui.widgets.frame import Note

PAUSE = 0.04
"""So that a key held down draws nothing until it is let go."""
WIDTHS = [(0, "narrow"), (110, "wide")]
"""The stylesheet's classes for a screen with a preview, which goes beside it if it is wide."""


def with_answers(face: Face) -> RenderableType:
    blocks: list[RenderableType] = [Prose(face.introduction)] if face.introduction else []
    for prompt in face.prompts:
        blocks.append(Prose(prompt.question))
        if prompt.choices:
            blocks.append(labelled(*((key, Prose(text)) for key, text in prompt.choices.items())))
        answer = prompt.expected if prompt.traits.blanks else prompt.answer
        blocks.append(labelled(("Answer", Prose(answer))))
    return spaced(*blocks)


class CardPreview(Note):
    def draw(self, face: Callable[[], Awaitable[Face]]) -> None:
        """Show this face, or its fault, once it is ready. A later call overtakes this one."""
        self.run_worker(partial(self._draw, face), exclusive=True)  # type: ignore[arg-type]

    def explain(self, words: str) -> None:
        """Say why there is nothing to show."""
        self.workers.cancel_node(self)
        self.say(Text(words, MUTED))

    async def _draw(self, face: Callable[[], Awaitable[Face]]) -> None:
        await asyncio.sleep(PAUSE)
        try:
            self.say(with_answers(await face()))
        except InputError as error:
            self.say(Text(printable(str(error)), "yellow"))
