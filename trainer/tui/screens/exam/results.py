"""A mock exam's results: the score, each answer beside its solution, and a drill of the misses."""

from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from trainer.display.layout import spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.display.titles import question_line
from trainer.marking.verdict import Verdict
from trainer.study.exam import draft, mock
from trainer.study.exam.draft import MockExam
from trainer.study.exam.mock import MarkedQuestion
from trainer.study.queue.practice import Drill
from trainer.study.scheduling.progress import Progress
from trainer.tui import jobs
from trainer.tui.charts import bar
from trainer.tui.screens.list_page import ListPage
from trainer.tui.screens.page import Page
from trainer.tui.widgets.frame import Body, Note
from trainer.tui.widgets.outcome import Outcome, asked, result, solution
from trainer.tui.widgets.picture import PictureView
from trainer.tui.widgets.rows import columns

SIDE_BY_SIDE = 90


def points_text(points: float) -> str:
    return "1 point" if points == 1 else f"{round(points, 2):g} points"


def _out_of(points: float, possible: float) -> Text:
    return Text(f"{round(points, 2):g} / {possible:g}", MUTED)


class ResultsScreen(ListPage):
    HELP = """\
Open a question to see your answer beside its solution. One marked **?** could not be marked for
you: open it, and say whether you were right. The drill asks each miss again, with new numbers."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open"),
        Binding("d", "drill", "Drill the misses", tooltip="Ask the missed cards again"),
        Binding("escape", "close", "Close"),
    ]

    def __init__(self, progress: Progress, exam: MockExam, marked: list[MarkedQuestion]) -> None:
        super().__init__()
        self.progress, self.exam, self.marked = progress, exam, marked
        self.score, self.topics = Note(id="score"), Note(classes="detail")

    def content(self) -> ComposeResult:
        yield from (self.score, self.rows, self.topics)

    async def load(self) -> None:
        self.head("Mock exam · results")
        self._tally()
        misses = (index for index, each in enumerate(self.marked) if each.missed or each.undecided)
        self.rows.styles.max_height = len(self.marked)
        self.rows.fill(len(self.marked), next(misses, 0))

    def settle(self, index: int, right: bool) -> None:
        """Take the learner's word on what the marker left undecided."""
        self.exam.own_marks[self.marked[index].number] = right
        self.exam.save(self.progress)
        self._tally()

    def _tally(self) -> None:
        for question in self.marked:
            if (right := self.exam.own_marks.get(question.number)) is not None:
                own = Verdict("correct", 1) if right else Verdict("incorrect", 0)
                question.verdicts[:] = [own if v.score is None else v for v in question.verdicts]
        points = sum(each.points for each in self.marked)
        possible = sum(each.possible for each in self.marked)
        share = points / possible if possible else 0
        line = Text.assemble(
            (f"{round(points, 2):g} of {points_text(possible)}  ", "bold"), bar(share, 24)
        )
        line.append(f"  {share:.0%}", "bold")
        missed, undecided = len(self._misses()), sum(each.undecided for each in self.marked)
        said = f"Press d to drill the {counted(missed, 'card')} that you missed." if missed else ""
        if undecided:
            said = f"{counted(undecided, 'answer')} for you to mark. {said}"
        self.score.say(Group(line, Text(said or "Every answer is right.", MUTED)))
        self.topics.say(self._by_topic())
        mock.log_marks(self.progress, self.exam, self.marked)

    def _by_topic(self) -> Table:
        table = Table.grid(padding=(0, 2))
        for deck in self.progress.catalogue.decks():
            questions = [each for each in self.marked if each.card.deck == deck.id]
            possible = sum(each.possible for each in questions)
            if possible and len(questions) < len(self.marked):
                points = sum(each.points for each in questions)
                marks = _out_of(points, possible)
                table.add_row(Text(printable(deck.title)), bar(points / possible, 16), marks)
        return table

    def _misses(self) -> list[str]:
        return list(dict.fromkeys(each.card.name for each in self.marked if each.missed))

    def row(self, index: int, width: int) -> Text:
        question = self.marked[index]
        sign = ("✓", "green")
        if question.undecided:
            sign = ("?", "yellow")
        elif question.missed:
            sign = ("◐", "yellow") if question.points else ("✗", "red")
        wording = question.face.introduction or question.face.prompts[0].question
        as_asked = replace(question.card, question=wording, vars={}, type="flash")
        line = Text.assemble((f"{question.number:2} ", MUTED), sign, " ")
        line.append_text(question_line(as_asked, width - 15))
        marks = _out_of(question.points, question.possible)
        return columns(width, line, (marks, 10))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "drill" or bool(self._misses())

    async def action_open(self) -> None:
        await self.app.push_screen(AnswerScreen(self))

    async def action_drill(self) -> None:
        from trainer.tui.screens.learn.study import StudyScreen

        await self.app.push_screen(StudyScreen(self.progress, Drill(self.progress, self._misses())))

    async def action_close(self) -> None:
        draft.put_away(self.progress)
        await self.app.action_back()


class AnswerScreen(Page):
    """The question under the cursor of the results."""

    WIDEST = 116
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,right", "turn(1)", "Next", key_display="Enter"),
        Binding("left", "turn(-1)", "Previous"),
        Binding("y", "settle(True)", "I was right"),
        Binding("n", "settle(False)", "I was wrong"),
    ]

    def __init__(self, results: ResultsScreen) -> None:
        super().__init__()
        self.results, self.page = results, Note()
        self.picture = PictureView()
        self.body = Body(self.page, self.picture)

    @property
    def question(self) -> MarkedQuestion:
        return self.results.marked[self.results.rows.cursor]

    def content(self) -> ComposeResult:
        yield self.body

    async def load(self) -> None:
        question, face = self.question, self.question.face
        marks = f"{round(question.points, 2):g} of {points_text(question.possible)}"
        self.head(f"Question {question.number}", marks)
        blocks: list[RenderableType | None] = [
            Prose(face.introduction) if face.introduction else None
        ]
        for prompt, typed, verdict in zip(
            face.prompts, question.responses, question.verdicts, strict=True
        ):
            if verdict.status == "invalid":
                verdict = replace(verdict, status="incorrect")
            outcome = Outcome(typed, None if verdict.status == "review" else verdict, 0)
            marked, worked = result(prompt, outcome, withhold=False), solution(prompt.solution)
            blocks.append(asked(prompt, settled=True))
            if worked and self.column_width >= SIDE_BY_SIDE:
                blocks.append(_beside(marked, worked))
            else:
                blocks += marked, worked
        self.page.say(spaced(*blocks, solution(face.solution)))
        self.body.scroll_home(animate=False, immediate=True)
        card, self.picture.display = question.card, False
        variant = card, face.seed, face.drawn
        if card.picture and (figure := await self.app.work_on(card, jobs.draw_figure, *variant)):
            self.picture.show(figure, question.verdicts[-1].value if figure.response else None)
            self.picture.display = True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "settle" or self.question.undecided

    async def action_turn(self, by: int) -> None:
        rows = self.results.rows
        if 0 <= rows.cursor + by < rows.count:
            rows.move_to(rows.cursor + by)
            await self.load()
        else:
            await self.app.action_back()

    async def action_settle(self, right: bool) -> None:
        self.results.settle(self.results.rows.cursor, right)
        await self.load()


def _beside(left: RenderableType, right: RenderableType) -> Table:
    table = Table.grid(padding=(0, 3), expand=True)
    table.add_column(ratio=2)
    table.add_column(ratio=3)
    table.add_row(left, right)
    return table
