"""Marking by hand: one key for each distinct answer, and the last word on any mark."""

from functools import partial
from typing import Literal

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from trainer.classroom.grade.cases import MarkingCase, asked_of
from trainer.classroom.grade.decisions import PRECEDENCE
from trainer.classroom.grade.hand_marking import HandMarking, Pile, Target, score_for
from trainer.classroom.result import Result, points_text
from trainer.deck.variants.face import Prompt
from trainer.deck.variants.figure import Figure
from trainer.display.layout import labelled
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.errors import InputError
from trainer.tui.media import media_files, open_file
from trainer.tui.screens.find import FindScreen, Found
from trainer.tui.screens.list_page import ListPage
from trainer.tui.screens.marking.case_view import case_rows, mark_text, readers
from trainer.tui.widgets.frame import TextBox, TextView
from trainer.tui.widgets.panes import Panes
from trainer.tui.widgets.row_list import columns

LONGEST_COMMENT = 2000
Position = tuple[list[Pile], int, int]
"""The piles being gone through, one of them, and a case in it."""


class MarkingScreen(ListPage):
    DEFAULT_CSS = (
        "MarkingScreen RowList { max-height: 25%; min-height: 4; border-top: solid $line; }"
    )
    HELP = (
        "The answers that wait for you come first. Identical ones are shown once, and share their"
        " mark. `/` finds any student or question, whose marks you can change too. The line that"
        " starts with **For** says who gets a mark or a comment, and Tab changes that."
        "\n\nThe suggestion only looks at words, so no key accepts it: read, then give the mark."
        " Each mark is saved as you give it, so you can stop at any time."
    )
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "save", "Save", priority=True),
        Binding("enter", "next", show=False, tooltip="Go to the next unmarked", priority=True),
        Binding("y,1", "give(1.0)", "Right", tooltip="Give full marks (or 1)"),
        Binding("h,5", "give(0.5)", "Half", tooltip="Give half marks (or 5)"),
        Binding("n,0", "give(0.0)", "Wrong", tooltip="Give no marks (or 0)"),
        Binding("s", "ask('score')", "Score", tooltip="Give any number of points"),
        Binding("c", "ask('comment')", "Comment", tooltip="Write feedback"),
        Binding("slash", "find", "Find", tooltip="Find a student or a question"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last change"),
        Binding("tab", "aim(1)", "For whom", False, tooltip="Mark one student", priority=True),
        Binding("shift+tab", "aim(-1)", show=False, priority=True),
        Binding("x", "give(None)", "Unmark", False, tooltip="Go back to the marker's verdict"),
        Binding("g", "give_all", "Give all", False, tooltip="Give everyone this question's points"),
        Binding("d", "drop", "Drop", False, tooltip="Drop this question, or bring it back"),
        Binding("ctrl+o", "open", "Open", False, tooltip="Open the card's picture or sound"),
        Binding("left", "pile(-1)", show=False),
        Binding("right", "pile(1)", "Other questions", show=False, key_display="← →"),
        Binding("pageup", "scroll_body(-8)", show=False, priority=True),
        Binding("pagedown", "scroll_body(8)", show=False, priority=True),
        Binding("escape", "close_box", "Cancel"),
        Binding("escape,q", "leave", "Done", key_display="Esc"),
    ]

    def __init__(self, work: HandMarking) -> None:
        super().__init__()
        self.work, self.at = work, 0
        self._home = self.piles = work.waiting or work.questions
        self._aim = 0
        """How many presses of Tab the target is from the usual one."""
        self._history: list[Position] = []
        self._asked: dict[str, tuple[Prompt, Figure | None]] = {}
        self._asking: Literal["score", "comment", ""] = ""
        self._panes, self._whom = Panes(), TextView()
        self._box = TextBox()
        self._box.max_length = LONGEST_COMMENT

    @property
    def pile(self) -> Pile:
        return self.piles[self.at]

    @property
    def case(self) -> MarkingCase:
        return self.pile.cases[self.rows.cursor]

    @property
    def target(self) -> Target:
        case, own = self.case, self._results(self.case)[0]
        if not own.student:
            return Target(case, own, "question")
        together = Target(case, own, "response")
        alone = [Target(case, each, "student") for each in self._results(case)]
        if len(case.results) == 1:  # a remark for them must not reach a later, identical answer
            targets = alone if self._asking == "comment" or self.pile.student else [together]
        else:
            targets = [*alone, together] if self.pile.student else [together, *alone]
        targets.append(Target(case, own, "question"))
        return targets[self._aim % len(targets)]

    def content(self) -> ComposeResult:
        self._box.display = False
        yield from (self._panes, self._whom, self._box, self.rows)

    async def load(self) -> None:
        self._go(self.piles, *min(self._open_places(), default=(0, 0)))

    def row(self, index: int, width: int) -> Text:
        case = self.pile.cases[index]
        results = self._results(case)
        marked = [self.work.marked(case, each) for each in results]
        copies = Text(f"×{len(results)}" if len(results) > 1 else "", MUTED)
        lines = printable(results[0].response[:300]).splitlines()
        response = Text(" ⏎ ".join(" ".join(line.split()) for line in lines) or "(blank)")
        if self.pile.student:
            response = Text.assemble((f"{case.question.number:<4}", MUTED), response)
        elif len(results) == 1 and results[0].values:  # the same words, to other numbers
            response.append(f"  {printable(results[0].student)}", MUTED)
        by_hand = Text("by hand" if any(each.by_hand for each in marked) else "", MUTED)
        return columns(width, response, (copies, 6), (by_hand, 9), (mark_text(marked), 9))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._asking:
            return action in ("save", "close_box", "aim")
        return action not in ("save", "close_box") and (action != "undo" or self.work.can_undo)

    def cursor_moved(self) -> None:
        self._aim = 0
        self._panes.clear()

    def action_next(self) -> None:
        self._move_on()

    def action_save(self) -> None:
        target, typed = self.target, self._box.value.strip()
        if self._asking == "score":
            score = score_for(typed, target.case.question.points)
            self.action_close_box()
            self.action_give(score)
        else:
            self.work.comment(target, typed)
            self._remember()
            self.action_close_box()

    def action_give(self, score: float | None) -> None:
        was_open = self.work.is_open(self.case)
        self.work.give(self.target, score)
        self._remember()
        if was_open and not self.work.is_open(self.case) and self.piles is self.work.waiting:
            self._move_on()

    def action_give_all(self) -> None:
        target = self.target._replace(scope="question")
        given = self.work.standing(target).score is not None
        self.work.give(target, None if given else 1.0)
        self._announce("is marked as before" if given else "gives everyone its points")

    def action_drop(self) -> None:
        dropped = self.work.toggle_dropped(self.target)
        self._announce("is dropped from every total" if dropped else "counts again")

    def action_undo(self) -> None:
        self.work.undo()
        self._go(*self._history.pop())

    def action_ask(self, what: Literal["score", "comment"]) -> None:
        self._asking, self._box.display = what, True
        self._box.value = self.work.standing(self.target).comment if what == "comment" else ""
        self._box.cursor_position = len(self._box.value)
        self.set_focus(self._box)

    def action_aim(self, step: int) -> None:
        untouched = self._box.value == self.work.standing(self.target).comment
        self._aim += step
        if self._asking == "comment" and untouched:
            self.action_ask("comment")

    async def action_find(self) -> None:
        async def go_to(pile: Pile) -> None:
            piles = self.work.students if pile.student else self.work.questions
            self._go(piles, next(at for at, each in enumerate(piles) if each is pile), 0)

        def found(pile: Pile) -> Found:
            size = counted(len(pile.cases), "answer" if pile.student else "response")
            return Found(pile.title, size, partial(go_to, pile))

        def find(text: str) -> list[Found]:
            return [found(pile) for pile in self.work.find(text)]

        prompt = "A student's name, id or email, or a question's number, name or words"
        await self.app.push_screen(FindScreen(prompt, find))

    async def action_open(self) -> None:
        prompt, _ = await self._question(self.target)
        texts = [prompt.question, *prompt.choices.values(), prompt.answer, prompt.solution]
        for file in media_files(self.case.card.file, texts):
            open_file(file)

    def action_pile(self, step: int) -> None:
        at = (self.at + step) % len(self.piles)
        places = (each for each in self._open_places() if each[0] == at)
        self._go(self.piles, *min(places, default=(at, 0)))

    async def action_leave(self) -> None:
        if self.piles is not self._home:
            self.piles = self._home
            await self.load()
        else:
            await self.app.action_back()

    def _results(self, case: MarkingCase) -> list[Result]:
        student = self.pile.student.casefold()
        return [each for each in case.results if student in ("", each.student.casefold())]

    def _open_places(self) -> list[tuple[int, int]]:
        return [
            (at, index)
            for at, pile in enumerate(self.piles)
            for index, case in enumerate(pile.cases)
            if self.work.is_open(case)
        ]

    def _remember(self) -> None:
        self._history.append((self.piles, self.at, self.rows.cursor))

    def action_close_box(self) -> None:
        self._asking, self._box.display = "", False
        self.set_focus(None)

    def _announce(self, state: str) -> None:
        self._remember()
        self.app.tell(f"Question {self.case.question.number} {state}. U undoes that.")

    def _move_on(self) -> None:
        here = self.at, self.rows.cursor
        following = min(self._open_places(), key=lambda each: (each <= here, each), default=here)
        self._go(self.piles, *following)

    def _go(self, piles: list[Pile], at: int, index: int) -> None:
        self.piles, self.at = piles, at
        self.rows.fill(len(self.pile.cases), index)

    async def _question(self, target: Target) -> tuple[Prompt, Figure | None]:
        card, result = target.case.card, target.result
        variant = f"{result.question} {result.seed} {result.values}"
        if variant not in self._asked:
            self._asked[variant] = await self.app.work_on(card, asked_of, card, result)
        return self._asked[variant]

    async def keep_up(self) -> None:
        target, (done, total) = self.target, self.work.progress
        status = Text(f"{done} of {total} marked", MUTED)
        finished = Text("✓ Nothing waits, and all is saved", "bold green")
        self.head(self.pile.title, status if done < total else finished)
        self.rows.refresh()
        whom = printable(readers(target))
        self._whom.show(labelled(("For", Text.assemble((whom, "bold"), ("  Tab changes", MUTED)))))
        points = f"Points, out of {points_text(target.case.question.points)}"
        title = points if self._asking == "score" else f"Comment, read by {whom}"
        self._box.border_title = Content(title)
        try:
            prompt, figure = await self._question(target)
        except InputError as error:  # the response can be marked without its question
            prompt, figure = None, None
            self.app.tell(error)
        self._panes.question.show(self._description(target, prompt))
        await self._panes.show_picture(figure)

    def _description(self, target: Target, prompt: Prompt | None) -> RenderableType:
        case, result, _ = target
        rows = case_rows(case.card, result, self.work.marked(case, result), prompt)
        for each in (target._replace(scope=scope) for scope in PRECEDENCE):
            if comment := self.work.standing(each).comment:
                to = (f"  to {printable(readers(each))}", MUTED)
                rows.append(("Comment", Text.assemble(printable(comment), to)))
        return labelled(*rows)
