"""A mock exam's results: the score, a line for each question, and a drill of the misses."""

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.display.titles import shortened_question
from trainer.marking.verdict import Verdict
from trainer.study.exam import draft, mock
from trainer.study.exam.draft import MockExam
from trainer.study.exam.mock import MarkedQuestion
from trainer.study.queue.practice import Drill
from trainer.study.scheduling.progress import Progress
from trainer.tui.charts import bar
from trainer.tui.screens.exam.answer import AnswerScreen
from trainer.tui.screens.learn.study import StudyScreen
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.frame import TextView
from trainer.tui.widgets.row_list import columns


def _out_of(points: float, possible: float) -> Text:
    return Text(f"{round(points, 2):g} / {possible:g}", MUTED)


class ResultsScreen(ListPage):
    HELP = """\
Open a question to see your answer with its solution. One marked **?** could not be marked for
you: open it, and say whether you were right. The drill asks each miss again, with new numbers."""
    BINDINGS = [
        Binding("enter", "open", "Open"),
        Binding("d", "drill", "Drill the misses", tooltip="Ask the missed cards again"),
        Binding("escape", "close", "Close"),
    ]

    def __init__(self, progress: Progress, exam: MockExam, marked: list[MarkedQuestion]) -> None:
        super().__init__()
        self.progress, self.exam, self.marked = progress, exam, marked
        self.score = TextView(classes="indented")

    def content(self) -> ComposeResult:
        yield from (self.score, self.rows, self.detail)

    async def load(self) -> None:
        self.head("Mock exam · results")
        self._tally()
        misses = (index for index, each in enumerate(self.marked) if each.missed or each.undecided)
        self.show_rows(len(self.marked), next(misses, 0))

    def settle(self, right: bool) -> None:
        """Take the learner's word on what the marker left undecided."""
        self.exam.own_marks[self.marked[self.rows.cursor].number] = right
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
            (f"{round(points, 2):g} of {counted(possible, 'point')}  ", "bold"), bar(share, 24)
        )
        line.append(f"  {share:.0%}", "bold")
        missed, undecided = len(self._misses()), sum(each.undecided for each in self.marked)
        said = f"Press d to drill the {counted(missed, 'card')} that you missed." if missed else ""
        if undecided:
            said = f"{counted(undecided, 'answer')} for you to mark. {said}"
        self.score.show(Group(line, Text(said or "Every answer is right.", MUTED), ""))
        self.detail.show(self._by_topic())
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
        line = Text.assemble((f"{question.number:2} ", MUTED), sign, " ")
        line.append_text(shortened_question(wording, width - 15))
        marks = _out_of(question.points, question.possible)
        return columns(width, line, (marks, 10))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "drill" or bool(self._misses())

    async def action_open(self) -> None:
        await self.app.push_screen(AnswerScreen(self.marked, self.rows, self.settle))

    async def action_drill(self) -> None:
        await self.app.push_screen(StudyScreen(self.progress, Drill(self.progress, self._misses())))

    async def action_close(self) -> None:
        draft.put_away(self.progress)
        await self.app.action_back()
