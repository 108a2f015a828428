"""Marking by hand: one question at a time, one key for each distinct answer."""

from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from trainer.classroom.grade.decisions import Decision, Decisions
from trainer.classroom.grade.mark_chunk import prompt_for
from trainer.classroom.grade.review_queue import Case, ReviewQueue
from trainer.deck.variants.face import Prompt
from trainer.display.layout import labelled
from trainer.display.markdown.render import Prose, inline
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.marking.cards.flash import mentions
from trainer.marking.cards.text import MAX_LENGTH
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.frame import Body
from trainer.tui.widgets.rows import Rows, columns

MARKS = {1.0: ("✓ right", "green"), 0.5: ("◐ half", "yellow"), 0.0: ("✗ wrong", "red")}


def _mark(score: float) -> Text:
    return Text(*MARKS.get(score, (f"◐ {score:.0%}", "yellow")))


class MarkingScreen(ListPage):
    HELP = (
        "Identical answers are shown once, and share their mark. Similar ones are neighbours."
        " The suggestion only looks at words, so no key accepts it: read, then give the mark."
        " Each mark is saved as you give it, so you can stop at any time."
    )
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", show=False, tooltip="Go to the next unmarked", priority=True),
        Binding("y,1", "decide(1.0)", "Right", tooltip="Give full marks (or 1)"),
        Binding("h,5", "decide(0.5)", "Half", tooltip="Give half marks (or 5)"),
        Binding("n,0", "decide(0.0)", "Wrong", tooltip="Give no marks (or 0)"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last mark"),
        Binding("c", "comment", "Comment", tooltip="Write feedback to go with this mark"),
        Binding("left", "question(-1)", show=False),
        Binding("right", "question(1)", "Other questions", show=False, key_display="← →"),
        Binding("pageup", "scroll_body(-8)", show=False, priority=True),
        Binding("pagedown", "scroll_body(8)", show=False, priority=True),
        Binding("escape,q", "leave", "Done", key_display="Esc"),
    ]

    def __init__(self, review_queues: list[ReviewQueue], decisions: Decisions) -> None:
        super().__init__()
        self.review_queues, self.decisions, self.at = review_queues, decisions, 0
        self._left = {
            (at, index)
            for at, pile in enumerate(review_queues)
            for index, case in enumerate(pile.cases)
            if not decisions.find(pile.card, case.result)
        }
        self._history: list[tuple[int, int, Decision | None]] = []
        self._comments: dict[tuple[int, int], str] = {}
        self._prompts: dict[tuple[int, str], Prompt] = {}
        self._detail = Static()
        self._box = Input(
            placeholder="Feedback for these students", max_length=2000, select_on_focus=False
        )

    @property
    def pile(self) -> ReviewQueue:
        return self.review_queues[self.at]

    @property
    def case(self) -> Case:
        return self.pile.cases[self.rows.cursor]

    @property
    def decision(self) -> Decision | None:
        return self.decisions.find(self.pile.card, self.case.result)

    @property
    def comment(self) -> str:
        saved = self.decision.comment if self.decision else ""
        return self._comments.get((self.at, self.rows.cursor), saved)

    def content(self) -> ComposeResult:
        self._box.display = False
        yield Body(self._detail)
        yield self._box
        yield self.rows

    async def load(self) -> None:
        await self._go(*min(self._left, default=(0, 0)))

    def row(self, index: int, width: int) -> Text:
        case = self.pile.cases[index]
        decision = self.decisions.find(self.pile.card, case.result)
        mark = _mark(decision.score or 0.0) if decision else Text("·", MUTED)
        copies = Text(f"×{len(case.students)}" if len(case.students) > 1 else "", MUTED)
        response = Text(" ".join(printable(case.result.response[:300]).split()))
        return columns(width, response, (copies, 6), (mark, 9))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._box.display:
            return action in ("next", "leave")
        return action != "undo" or bool(self._history)

    def on_rows_moved(self, _: Rows.Moved) -> None:
        self.app.in_turn(self._show)

    async def action_next(self) -> None:
        if self._box.display:
            self._comments[self.at, self.rows.cursor] = self._box.value.strip()
            await self.action_leave()
            if self.decision:
                self._record(self.decision.score, self.comment)
            await self._show()
        else:
            await self._move_on()

    async def action_decide(self, score: float) -> None:
        before = self.decision
        self._record(score, self.comment)
        self._history.append((self.at, self.rows.cursor, before))
        await self._move_on()

    async def action_undo(self) -> None:
        at, index, before = self._history[-1]
        await self._go(at, index)
        self._record(before.score if before else None, before.comment if before else "")
        self._history.pop()
        await self._go(at, index)

    def action_comment(self) -> None:
        self._box.display, self._box.value = True, self.comment
        self._box.cursor_position = len(self.comment)
        self.set_focus(self._box)

    async def action_question(self, step: int) -> None:
        at = (self.at + step) % len(self.review_queues)
        await self._go(*min((each for each in self._left if each[0] == at), default=(at, 0)))

    async def action_leave(self) -> None:
        if not self._box.display:
            await self.app.action_back()
        self._box.display = False
        self.set_focus(None)

    def _record(self, score: float | None, comment: str) -> None:
        self.decisions.record(self.pile.card, self.case.result, score, comment)
        (self._left.add if score is None else self._left.discard)((self.at, self.rows.cursor))

    async def _move_on(self) -> None:
        here = self.at, self.rows.cursor
        await self._go(*min(self._left, key=lambda each: (each <= here, each), default=here))

    async def _go(self, at: int, index: int) -> None:
        self.at = at
        self.rows.fill(len(self.pile.cases), index)
        await self._show()

    async def _show(self) -> None:
        pile, result = self.pile, self.case.result
        total = sum(len(each.cases) for each in self.review_queues)
        status = f"{total - len(self._left)} of {total} marked"
        self.head(
            f"Question {self.at + 1} of {len(self.review_queues)} · {pile.question.name}",
            status if self._left else Text(f"✓ All {total} marked and saved", "bold green"),
        )
        self._detail.update(labelled(*self._answer(None)))  # stays if the card cannot be drawn
        variant = self.at, str(result.values)
        if variant not in self._prompts:
            job = prompt_for, pile.card, result.seed, result.values, result.part
            self._prompts[variant] = await self.app.work_on(pile.card, *job)
        prompt = self._prompts[variant]
        asked = ("Question", Prose(prompt.question)), ("Key", Prose(prompt.answer)), ("", Text())
        self._detail.update(labelled(*asked, *self._answer(prompt)))

    def _answer(self, prompt: Prompt | None) -> list[tuple[str, RenderableType]]:
        result, decision = self.case.result, self.decision
        response = printable(result.response[:MAX_LENGTH])
        rows: list[tuple[str, RenderableType]] = [("Response", Text(response, "bold"))]
        if prompt and prompt.ideas:
            rows.append(("Ideas", Group(*(_idea(response, idea) for idea in prompt.ideas))))
        if not prompt or not prompt.traits.prose:
            rows.append(("From", Text(printable(", ".join(self.case.students[:20])))))
            rows.append(("Doubt", Text(printable(result.feedback))))
        if decision:
            rows.append(("Marked", _mark(decision.score or 0.0)))
        elif result.suggestion is not None:
            rows.append(("Suggest", _mark(result.suggestion)))
        if self.comment:
            rows.append(("Comment", Text(printable(self.comment))))
        return rows


def _idea(response: str, idea: str) -> Text:
    found = ("found     ", "green") if mentions(response, idea) else ("not found ", MUTED)
    return Text.assemble(found, inline(idea))
