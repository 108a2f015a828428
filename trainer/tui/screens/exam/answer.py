"""One question of a marked mock exam: the learner's answer, its verdict and the solution."""

from collections.abc import Callable

from msgspec.structs import replace
from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.display.layout import spaced
from trainer.display.markdown.render import Prose
from trainer.display.text import counted
from trainer.study.exam.mock import MarkedQuestion
from trainer.tui.drawn_card import DrawnCard
from trainer.tui.screens.page import Page
from trainer.tui.widgets.outcome import Outcome, asked, result, solution
from trainer.tui.widgets.panes import Panes
from trainer.tui.widgets.row_list import RowList


class AnswerScreen(Page):
    """It shows the question under the cursor of `rows`. `settle` takes the learner's own mark."""

    BINDINGS = [
        Binding("enter,right", "turn(1)", "Next", key_display="Enter"),
        Binding("left", "turn(-1)", "Previous"),
        Binding("y", "settle(True)", "I was right"),
        Binding("n", "settle(False)", "I was wrong"),
    ]

    def __init__(
        self, marked: list[MarkedQuestion], rows: RowList, settle: Callable[[bool], None]
    ) -> None:
        super().__init__()
        self._marked, self._rows, self._settle = marked, rows, settle
        self.panes = Panes()

    @property
    def question(self) -> MarkedQuestion:
        return self._marked[self._rows.cursor]

    def content(self) -> ComposeResult:
        yield self.panes

    async def load(self) -> None:
        question, card, face = self.question, self.question.card, self.question.face
        marks = f"{round(question.points, 2):g} of {counted(question.possible, 'point')}"
        self.head(f"Question {question.number}", marks)
        blocks: list[RenderableType] = [Prose(face.introduction)] if face.introduction else []
        for prompt, typed, verdict in zip(
            face.prompts, question.responses, question.verdicts, strict=True
        ):
            if verdict.status == "invalid":
                verdict = replace(verdict, status="incorrect")
            outcome = Outcome(typed, None if verdict.status == "review" else verdict, 0)
            marked = result(prompt, outcome, withhold=False)
            blocks += asked(prompt, settled=True), spaced(marked, solution(prompt.solution))
        self.panes.clear()
        self.panes.question.show(blocks[0])
        self.panes.part.show(spaced(*blocks[1:]))
        self.panes.solution.show(solution(face.solution))
        if card.picture:
            figure = await self.app.work_on(card, DrawnCard(card, face.seed, face.drawn).figure)
            own = question.verdicts[-1].value if figure and figure.response else None
            await self.panes.show_picture(figure, own)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "settle" or self.question.undecided

    async def action_turn(self, by: int) -> None:
        if 0 <= self._rows.cursor + by < self._rows.count:
            self._rows.move_to(self._rows.cursor + by)
            await self.load()
        else:
            await self.app.action_back()

    async def action_settle(self, right: bool) -> None:
        self._settle(right)
        await self.load()
