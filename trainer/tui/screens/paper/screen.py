"""The screen on which a paper is answered. It knows no key, and gives no verdict or hint."""

import math
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime
from functools import partial

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.deck.variants.figure import with_choices
from trainer.deck.variants.paper import Paper, PaperBox, picked_labels
from trainer.display.layout import spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.errors import InputError
from trainer.tui.screens.page import Page
from trainer.tui.screens.paper.hand_in import HandInScreen
from trainer.tui.widgets.answer_box import AnswerBox
from trainer.tui.widgets.frame import TextView
from trainer.tui.widgets.panes import Panes
from trainer.tui.widgets.picker import Picker

Responses = dict[str, str]
"""A box's number to its response. An empty box has no entry."""

NUMBER_WIDTH = 7


class PaperScreen(Page):
    """`changed` is called with all the responses at every change.

    `hand_in` is awaited after the confirmation, or at the `deadline`, with this screen on top. It
    is for the caller to leave or replace the screen. If it raises `InputError`, the paper stays.
    `read` says how one line in a maths box is being read.
    """

    AUTO_FOCUS = ""
    HELP = """\
Answer in any order. Everything is saved as you type, and nothing is marked until you hand in.

In a maths box, Enter opens a new line of working, and the last line is your answer. Enter on an
empty line goes to the next question. The foot of the box shows how your typing is read."""
    BINDINGS = [
        Binding("enter", "new_line", "New line", priority=True),
        Binding("enter", "go_on", "Next", priority=True),
        Binding("tab", "move(1)", "Skip", tooltip="Go to the next question", priority=True),
        Binding("shift+tab", "move(-1)", "Back", tooltip="Go back a question", priority=True),
        Binding("ctrl+n", "next_empty", "Unanswered", False, tooltip="Go to the next empty box"),
        Binding("backspace,delete", "unpick", "Clear the choice", show=False),
        Binding("ctrl+s", "hand_in", "Hand in", tooltip="Hand in, after a last look"),
        Binding("escape", "app.back", "Leave", tooltip="Leave for now. Your answers are kept"),
    ]

    def __init__(
        self,
        paper: Paper,
        responses: Mapping[str, str],
        *,
        changed: Callable[[Responses], None],
        hand_in: Callable[[Responses], Awaitable[None]],
        read: Callable[[PaperBox, str], Awaitable[str]] | None = None,
        deadline: datetime | None = None,
    ) -> None:
        super().__init__()
        self.paper, self.responses, self.deadline = paper, dict(responses), deadline
        self._changed, self._hand_in, self._read = changed, hand_in, read
        self._boxes = list(paper.boxes())
        self._at, self._handed_in = 0, False
        self._numbers, self._answer, self._picker = TextView(), AnswerBox(), Picker()
        self._panes = Panes(self._answer, self._picker)

    @property
    def box(self) -> PaperBox:
        return self._boxes[self._at][1]

    @property
    def unanswered(self) -> list[str]:
        return [box.number for _, box in self._boxes if not self.responses.get(box.number)]

    @property
    def time_is_up(self) -> bool:
        return self.deadline is not None and datetime.now(UTC) >= self.deadline

    def content(self) -> ComposeResult:
        yield from (self._numbers, self._panes)

    async def load(self) -> None:
        numbers = [box.number for _, box in self._boxes]
        await self._show(numbers.index(self.unanswered[0]) if self.unanswered else 0)
        if self.deadline:
            self._clock = self.set_interval(1, self._tick)
            self._tick()

    async def keep_up(self) -> None:
        """Save the response in hand, if it has changed."""
        number = self.box.number
        response = ", ".join(sorted(self._picker.picked)) if self.box.choices else self._answer.text
        if response == self.responses.get(number, "") or self._handed_in or self.time_is_up:
            return
        self.responses[number] = response
        if not response:
            del self.responses[number]
        self._show_progress()
        self.call_after_refresh(self._panes.response_pane.scroll_end, animate=False)
        self._changed(dict(self.responses))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "new_line":
            return self._answer.on_last_line and bool(self._answer.check_action("new_line", ()))
        return action != "unpick" or bool(self.box.choices)

    def action_new_line(self) -> None:
        self._answer.action_new_line()

    async def action_go_on(self) -> None:
        if not self.box.choices and not self._answer.on_last_line:
            self._answer.action_move(1)
        elif self._at + 1 < len(self._boxes):
            await self.action_move(1)
        else:
            await self.action_hand_in()

    async def action_move(self, step: int) -> None:
        await self._show((self._at + step) % len(self._boxes))

    async def action_next_empty(self) -> None:
        unanswered = set(self.unanswered)
        empty = [at for at, (_, box) in enumerate(self._boxes) if box.number in unanswered]
        later = [at for at in empty if at > self._at]
        await self._show(min(later or empty, default=self._at))

    def action_unpick(self) -> None:
        self._picker.pick_only(set())

    async def action_hand_in(self) -> None:
        await self.app.push_screen(HandInScreen(self.paper.title, self.unanswered, self._finish))

    async def _finish(self) -> None:
        if self._handed_in:
            return
        while self.app.screen is not self:
            await self.app.pop_screen()
        self._handed_in = True
        self._show_progress()
        await self.painted()
        try:
            await self._hand_in(dict(self.responses))
        except InputError:
            self._handed_in = False
            self._show_progress()
            raise

    def _tick(self) -> None:
        self._show_progress()
        if self.time_is_up:
            self._clock.stop()
            self.app.in_turn(self._finish)

    async def _show(self, at: int) -> None:
        self._at = at
        question, box = self._boxes[at]
        response = self.responses.get(box.number, "")
        self._panes.clear()
        self._show_wording()
        self._answer.display = not box.choices
        read = partial(self._read, box) if self._read and box.traits.formula else None
        self._answer.open(box, read, "" if box.choices else response)
        self._picker.offer_choices(box.choices, box.several)
        self._picker.pick_only(picked_labels(response))
        self._show_progress()
        await self._panes.show_picture(with_choices(question.figure, box.figure))

    def _show_wording(self) -> None:
        """A part comes with the parts before it, since it may build on them."""
        question, box = self._boxes[self._at]
        worth = counted(box.points, "point") + (" · give the unit too" if box.unit else "")
        title = Text.assemble((printable(f"Question {box.number}"), "bold"), (f"  {worth}", MUTED))
        wording = Group(title, Prose(box.question))
        opening = [self.paper.instructions if self._at == 0 else "", question.introduction]
        above = [Prose(text) for text in opening if text]
        if len(question.boxes) == 1:
            self._panes.question.show(spaced(*above, wording))
            return
        self._panes.question.show(spaced(*above) if above else None)
        earlier = question.boxes[: question.boxes.index(box)]
        self._panes.show_earlier([self._recap(each) for each in earlier])
        self._panes.part.show(wording)

    def _recap(self, box: PaperBox) -> Group:
        answer = self.responses.get(box.number, "nothing yet").split("\n")[-1]
        given = Text(printable(f"  Your answer to {box.number}: {answer}"), MUTED)
        return Group(Prose(box.question), given)

    def _show_progress(self) -> None:
        count = len(self._boxes)
        status = Text(f"{count - len(self.unanswered)} of {count} answered", MUTED)
        if self.deadline:
            left = max(0, math.ceil((self.deadline - datetime.now(UTC)).total_seconds()))
            status.append(f" · {left // 60}:{left % 60:02} left", "yellow" if left < 60 else "")
        self.head(self.paper.title, "Handing in…" if self._handed_in else status)
        room = max(1, self.column_width // NUMBER_WIDTH)
        first = max(0, min(self._at - room // 2, count - room))
        strip = Text(no_wrap=True)
        for _, box in self._boxes[first : first + room]:
            sign = "●" if self.responses.get(box.number) else "○"
            style = "bold blue" if box is self.box else MUTED
            strip.append(printable(f"{sign} {box.number}"), style).append("  ")
        self._numbers.show(Group(strip, ""))
