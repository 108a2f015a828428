"""The widget that asks one prompt until it is settled, and then shows its verdict.

`invalid` and `review` ask again at no cost. Once settled it binds no keys, so Enter and the rest
reach the screen.
"""

import asyncio
from collections.abc import Awaitable, Callable
from string import ascii_lowercase
from typing import ClassVar

from rich.style import StyleType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, Static

from trainer.deck.variants.face import Prompt
from trainer.display.layout import labelled
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.marking.verdict import Verdict
from trainer.tui.widgets.frame import Body, Note
from trainer.tui.widgets.outcome import Outcome, explanation
from trainer.tui.widgets.picker import Picker

Mark = Callable[[str], Awaitable[Verdict]]
Settle = Callable[[Outcome], Awaitable[None]]
Read = Callable[[str], Awaitable[str]]

TYPING_PAUSE = 0.08
SEVERAL = "Pick every one that applies."


class Ask(Widget):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "reveal", "Show the answer", priority=True),
        Binding("enter", "submit", "Submit", priority=True),
        Binding("tab", "hint", "Hint", tooltip="Show the next hint", priority=True),
        Binding("ctrl+g", "give_up", "Give up", tooltip="Give up and see the solution"),
        Binding("escape", "retype", "Retype"),
    ]

    prompt: Prompt | None = None
    outcome: Outcome | None = None
    """None until the prompt is settled."""

    def __init__(self) -> None:
        super().__init__()
        self.question = Static(id="question")
        self.hints = Static(id="hints")
        self.box = Input(select_on_focus=False)
        self.box.cursor_blink = False
        self.picker = Picker()
        self.note = Note(id="note")
        self.result = Static(id="result")
        self.display = False

    def compose(self) -> ComposeResult:
        yield from (self.question, self.hints, self.box, self.picker, self.note, self.result)

    def ask(
        self,
        prompt: Prompt,
        mark: Mark,
        settle: Settle | None = None,
        read: Read | None = None,
        withhold: bool = False,
    ) -> None:
        """Show a prompt and take the focus.

        `mark` gives a response's verdict. `settle` is awaited before the verdict shows;
        if either raises, the prompt stays open. `read` feeds the line under the box.
        `withhold` keeps back the key and solution, for a part that others follow.
        """
        self.prompt, self.outcome = prompt, None
        self._mark, self._settle, self._read, self._withhold = mark, settle, read, withhold
        self._hints_taken = 0
        self._readings: dict[str, str] = {}
        self._judged = ""
        self.display = self.note.display = True
        self.hints.display = self.result.display = False
        self.question.update(Prose(prompt.question))
        self.box.display = not prompt.choices
        self.box.value, self.box.placeholder = "", prompt.traits.placeholder
        self.picker.offer({k: Prose(text) for k, text in prompt.choices.items()}, prompt.several)
        self._say(SEVERAL if prompt.several and prompt.choices else "")
        self.screen.set_focus(self.picker if prompt.choices else self.box, scroll_visible=False)

    def clear(self) -> None:
        self.prompt = self.outcome = None
        self.display = False
        self.screen.set_focus(None)

    def allow_focus(self) -> bool:
        return self.outcome is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.prompt is None or self.outcome:
            return False
        if action == "reveal":
            return self.prompt.traits.revealable and not self.box.value.strip()
        if action == "hint":
            return self._hints_taken < len(self.prompt.hints)
        return action != "retype" or bool(self._readings)

    async def action_submit(self) -> None:
        assert self.prompt
        options = self._readings or self.prompt.choices
        picked = "\n".join(text for label, text in options.items() if label in self.picker.picked)
        response = picked if options else self.box.value.strip()
        if response:
            await self._judge(self.prompt, response)
        elif options:
            self._say("Pick first: press its label, or use ↑ and ↓.", "yellow")
        else:
            self._say("Type an answer, or press Ctrl+G to give up.", "yellow")

    async def action_reveal(self) -> None:
        assert self.prompt
        await self._finish(self.prompt, "", None)

    def action_hint(self) -> None:
        assert self.prompt
        self._hints_taken += 1
        hints = self.prompt.hints[: self._hints_taken]
        count = len(self.prompt.hints)
        rows = ((f"Hint {i}/{count}", Prose(hint)) for i, hint in enumerate(hints, 1))
        self.hints.update(labelled(*rows))
        self.hints.display = True
        self.follow()

    async def action_give_up(self) -> None:
        assert self.prompt
        await self._finish(self.prompt, "", Verdict("blank", 0.0))

    def action_retype(self) -> None:
        self._readings = {}
        self.picker.offer({})
        self._say("")
        self.screen.set_focus(self.box)

    async def _judge(self, prompt: Prompt, response: str) -> None:
        self.workers.cancel_group(self, "reading")
        self._judged = self.box.value
        verdict = await self._mark(response)
        if self.prompt is not prompt:
            return
        if len(verdict.readings) > 1 and not self._readings:
            self._readings = dict(zip(ascii_lowercase, verdict.readings, strict=False))
            options = {label: Text(printable(text)) for label, text in self._readings.items()}
            self.picker.offer(
                options, caption="That has more than one reading. Which did you mean?"
            )
            self._say("")
            self.screen.set_focus(self.picker)
        elif verdict.status == "review" and prompt.traits.prose:
            await self._finish(prompt, response, None)
        elif verdict.status in ("invalid", "review", "blank"):
            if not prompt.choices:
                self.action_retype()
                self.box.select_all()
            self._say(verdict.feedback, "yellow")
        else:
            await self._finish(prompt, response, verdict)

    async def _finish(self, prompt: Prompt, response: str, verdict: Verdict | None) -> None:
        outcome = Outcome(response, verdict, self._hints_taken)
        if self._settle:
            await self._settle(outcome)
        if self.prompt is prompt:
            self.conclude(outcome)

    def conclude(self, outcome: Outcome) -> None:
        """Show the prompt as settled."""
        prompt = self.prompt
        assert prompt
        self.outcome = outcome
        self.screen.set_focus(self, scroll_visible=False)
        self.box.display = self.note.display = self.hints.display = False
        self.picker.offer({})
        if prompt.traits.blanks:
            self.question.update(Prose(prompt.answer))
        self.result.update(explanation(prompt, outcome, self._withhold))
        self.result.display = True
        self.follow()

    def on_picker_picked(self) -> None:
        self._say(SEVERAL if self.picker.several else "")

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.prompt and not self.outcome and self.box.value != self._judged:
            self._judged = ""
            if self._readings:
                self.action_retype()
            self.run_worker(self._show_reading, group="reading", exclusive=True)  # type: ignore[arg-type]

    async def _show_reading(self) -> None:
        reading, typed = "", self.box.value
        if self._read and typed.strip():
            await asyncio.sleep(TYPING_PAUSE)
            try:
                reading = await self._read(typed)
            except InputError:  # submitting will say what is wrong
                reading = ""
        if typed == self.box.value and not self._judged:
            self._say(reading and f"Read as  {reading}")

    def _say(self, words: str, style: StyleType = MUTED) -> None:
        self.note.say(Text(printable(words), style))
        if self.box.value or style != MUTED:  # a long question is first shown from its top
            self.follow()

    def follow(self) -> None:
        """Scroll down to the answer box; or to what follows the verdict, but never past it."""
        self.call_after_refresh(self._scroll_down)

    def _scroll_down(self) -> None:
        for body in self.ancestors if self.prompt else ():
            if isinstance(body, Body):
                if self.outcome:
                    lines = self.result.region.y - body.region.y
                else:
                    lines = max(0, self.region.bottom - body.region.bottom)
                body.scroll_relative(y=lines, animate=False, immediate=True)
