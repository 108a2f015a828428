"""The widget that asks one prompt until it is settled, and then shows its verdict.

A true line of working opens the next line, and a wrong one is to be mended. What cannot be read is
asked again at no cost. A miss gets one more try, with the key withheld. Once settled the widget
binds no keys, so Enter and the rest reach the screen.
"""

from collections.abc import Awaitable, Callable
from string import ascii_lowercase

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from trainer.deck.variants.face import Prompt
from trainer.display.layout import labelled
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.tui.widgets.answer_box import AnswerBox, ReadLine
from trainer.tui.widgets.frame import Body, TextView
from trainer.tui.widgets.outcome import NOT_ANSWERED, Outcome, first_miss, result
from trainer.tui.widgets.picker import Picker
from trainer.tui.widgets.working import first_wrong, wrong_line_notice

Mark = Callable[[str], Awaitable[Verdict]]
Settle = Callable[[Outcome], Awaitable[None]]
Record = Callable[[Outcome], None]

CARRY_ON = "Carry on, or press Ctrl+G to give up."
CHECK_SOLUTIONS = "Before this is marked, try each of your solutions in the first line."


class Ask(Widget):
    BINDINGS = [
        Binding("enter", "reveal", "Show the answer", priority=True),
        Binding("enter", "submit", "Submit", priority=True),
        Binding("tab", "hint", "Hint", tooltip="Show the next hint", priority=True),
        Binding("ctrl+g", "give_up", "Give up", tooltip="Give up and see the solution"),
        Binding("ctrl+g", "skip_second_try", "Solution"),
        Binding("escape", "retype", "Retype"),
    ]

    prompt: Prompt | None = None
    outcome: Outcome | None = None
    """None until the prompt is settled."""
    revealable = False
    """Whether Enter on an empty box shows the answer. Each prompt starts as its type says."""

    def __init__(self) -> None:
        super().__init__()
        self.hints, self.note = TextView(id="hints"), TextView(id="note")
        self.box, self.picker = AnswerBox(), Picker()
        self.display = False

    def compose(self) -> ComposeResult:
        yield from (self.hints, self.box, self.picker, self.note)

    def ask(
        self,
        prompt: Prompt,
        mark: Mark,
        read: ReadLine,
        settle: Settle,
        record: Record = lambda _: None,
        second_try: bool = True,
    ) -> None:
        """Show a prompt's box or choices, and take the focus.

        `mark` gives a response's verdict, and `read` says how a line is being read. `record` is
        called for each attempt before its verdict shows; if it raises, the prompt stays open.
        `settle` is awaited when there are to be no more attempts, and must call `conclude`.
        """
        self.prompt, self.outcome = prompt, None
        self.revealable = prompt.traits.revealable
        self._mark, self._settle, self._record = mark, settle, record
        self._second_try = second_try and len(prompt.choices) != 2  # the other would be the key
        self._miss: Outcome | None = None
        self._hints_taken = 0
        self._mended: list[CheckedLine] = []
        self._solutions_queried = False
        self._readings: dict[str, str] = {}
        self._doubted = ""
        """The text whose readings are on offer."""
        self.display, self.hints.display = True, False
        self.box.display = not prompt.choices
        self.box.open(prompt, read if prompt.traits.formula else None)
        self.picker.offer_choices(prompt.choices, prompt.several)
        self._say(None)

    def conclude(self, outcome: Outcome, withhold: bool = False) -> None:
        """Show the prompt as settled. `withhold` keeps back its key."""
        assert self.prompt
        self.outcome = outcome
        self.screen.set_focus(self, scroll_visible=False)
        self.box.display = self.hints.display = False
        self.picker.offer({})
        self._say(result(self.prompt, outcome, withhold))

    def clear(self) -> None:
        self.prompt = self.outcome = None
        self.display = False
        self.screen.set_focus(None)

    def allow_focus(self) -> bool:
        return self.outcome is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.prompt is None or self.outcome:
            return False
        match action:
            case "reveal":
                return self.revealable and not (self.box.text or self.picker.picked or self._miss)
            case "hint":
                return self._hints_taken < len(self.prompt.hints)
            case "give_up":
                return self._miss is None
            case "skip_second_try":
                return self._miss is not None
            case "retype":
                return bool(self._readings)
        return True

    async def action_submit(self) -> None:
        assert self.prompt
        options = self._readings or self.prompt.choices
        picked = "\n".join(text for label, text in options.items() if label in self.picker.picked)
        response = picked if options else self.box.text
        if not options and not self.box.on_last_line:
            await self._check_lines_above()
        elif self._miss and response in ("", self._miss.response) and not self._readings:
            await self._settle(self._miss)
        elif response:
            await self._judge(self.prompt, response)
        elif options:
            self._warn("Pick first: press a label, or use ↑, ↓ and Space.")
        else:
            self._warn("Type an answer, or press Ctrl+G to give up.")

    async def action_reveal(self) -> None:
        await self._finish(self._attempt("", None))

    def action_hint(self) -> None:
        assert self.prompt
        self._hints_taken += 1
        hints = self.prompt.hints[: self._hints_taken]
        count = len(self.prompt.hints)
        rows = ((f"Hint {i}/{count}", Prose(hint)) for i, hint in enumerate(hints, 1))
        self.hints.show(labelled(*rows))
        self.call_after_refresh(self._scroll_into_view)

    async def action_give_up(self) -> None:
        await self._finish(self._attempt("", NOT_ANSWERED)._replace(gave_up=True))

    async def action_skip_second_try(self) -> None:
        assert self._miss
        await self._settle(self._miss._replace(gave_up=True))

    def action_retype(self) -> None:
        self._readings = {}
        self.picker.offer({})
        self._say(None)
        self.box.take_focus()

    def on_picker_picked(self) -> None:
        if not self._miss:
            self._say(None)

    def on_input_changed(self) -> None:
        if self.prompt and not self.outcome:
            if self._readings and self.box.text != self._doubted:
                self.action_retype()
            self.call_after_refresh(self._scroll_into_view)

    async def _judge(self, prompt: Prompt, response: str) -> None:
        self.box.hide_reading()
        verdict = await self._mark(response)
        if self.prompt is not prompt:
            return
        if len(verdict.readings) > 1 and not self._readings:
            self._offer_readings(verdict)
            return
        if self._readings:
            self.action_retype()
        if self._should_query_solutions(verdict):
            self._warn(CHECK_SOLUTIONS)
        elif self._is_working(verdict):
            self._carry_on(verdict, [])
        elif verdict.status == "review" and prompt.traits.prose:
            await self._finish(self._attempt(response, None))
        elif verdict.status in ("invalid", "review", "blank"):
            self.box.input.select_all()
            self._warn(verdict.feedback)
        elif verdict.status == "incorrect" and self._second_try and not verdict.typo:
            self._try_again(self._attempt(response, verdict))
        else:
            await self._finish(self._attempt(response, verdict))

    async def _check_lines_above(self) -> None:
        """Enter on an earlier line checks the working, and leaves the last line unjudged."""
        prompt, (*above, last) = self.prompt, self.box.lines
        if not "".join(above).strip():
            self.box.replace_lines([last], 0)
            return
        verdict = await self._mark("\n".join(line for line in above if line.strip()))
        if self.prompt is prompt:
            self._carry_on(verdict, [last])

    def _carry_on(self, verdict: Verdict, below: list[str]) -> None:
        """Go to the first wrong line, or else to the line after those that were checked."""
        steps, wrong = verdict.steps, first_wrong(verdict.steps)
        if not steps:
            self._warn(verdict.feedback)
            return
        if wrong is None:
            nothing_new = not below and not self.box.input.value.strip()
            self.box.show_checks(steps, below or [""], len(steps))
            if nothing_new:
                self._warn(f"{verdict.feedback} {CARRY_ON}")
            else:
                self._say(Text(printable(steps[-1].feedback), MUTED))
            return
        self.box.show_checks(steps, below, wrong)
        if steps[wrong].text not in (line.text for line in self._mended):
            self._mended.append(steps[wrong])
        self._say(wrong_line_notice(steps[wrong]))

    def _is_working(self, verdict: Verdict) -> bool:
        """Whether there is a line to mend or more to come.

        A side calculation may also be a wrong answer. Enter on the empty line below says it is.
        """
        if first_wrong(verdict.steps) is not None:
            return verdict.unfinished or verdict.status == "review"
        handed_in = not self.box.input.value.strip() and verdict.status != "invalid"
        return verdict.unfinished and not handed_in

    def _should_query_solutions(self, verdict: Verdict) -> bool:
        """A solution that was gained by a fair move may be thrown out once, at no cost."""
        last = len(verdict.steps) - 1
        gained = first_wrong(verdict.steps) == last and verdict.steps[last].mistake == "extra-root"
        if not gained or self._solutions_queried:
            return False
        self._solutions_queried = True
        return True

    def _try_again(self, miss: Outcome) -> None:
        assert self.prompt and miss.verdict
        self._record(miss)
        self._miss, self._second_try, self._mended = miss, False, []
        if len(steps := miss.verdict.steps) > 1:
            wrong = first_wrong(steps)
            self.box.show_checks(steps, [], len(steps) - 1 if wrong is None else wrong)
        else:
            self.box.input.select_all()
        self._say(first_miss(self.prompt, miss))

    def _attempt(self, response: str, verdict: Verdict | None) -> Outcome:
        return Outcome(response, verdict, self._hints_taken, tuple(self._mended), bool(self._miss))

    async def _finish(self, outcome: Outcome) -> None:
        self._record(outcome)
        await self._settle(outcome)

    def _offer_readings(self, verdict: Verdict) -> None:
        """Each reading is of the last line, and is marked under the working that came before."""
        readings = dict(zip(ascii_lowercase, verdict.readings, strict=False))
        above = [step.text for step in verdict.steps[:-1]]
        self._readings = {label: "\n".join([*above, text]) for label, text in readings.items()}
        self._doubted = self.box.text
        options = {label: Text(printable(text)) for label, text in readings.items()}
        self.picker.offer(options, caption="That has more than one reading. Which did you mean?")
        self._say(None)

    def _warn(self, words: str) -> None:
        self._say(Text(printable(words), "yellow"))

    def _say(self, words: RenderableType | None) -> None:
        self.note.show(words)
        self.note.set_class(self.outcome is None, "indented")
        self.call_after_refresh(self._scroll_into_view)

    def _scroll_into_view(self) -> None:
        """Where the response outgrows its pane, the box or the verdict on working stays in view."""
        verdict = self.outcome.verdict if self.outcome else None
        if isinstance(self.parent, Body) and (self.box.display or (verdict and verdict.steps)):
            self.parent.scroll_end(animate=False, immediate=True)
