"""A mock exam from start to finish: setting the paper, sitting it, and marking it."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding

from trainer.deck.problem import DeckError
from trainer.deck.variants.face import Face
from trainer.deck.variants.paper import Paper, PaperBox, PaperQuestion, paper_question
from trainer.display.layout import spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted
from trainer.errors import InputError
from trainer.marking.verdict import Verdict
from trainer.study.exam import draft, mock
from trainer.study.exam.draft import ExamQuestion, MockExam
from trainer.study.exam.mock import MarkedQuestion
from trainer.study.queue.turn import Turn, draw
from trainer.study.scheduling.progress import Progress
from trainer.tui.days import minutes_text
from trainer.tui.drawn_card import DrawnCard
from trainer.tui.screens.exam.results import ResultsScreen
from trainer.tui.screens.page import Page
from trainer.tui.screens.paper.screen import PaperScreen, Responses

RULES = """\
Answer in any order: Tab skips a question, and Shift+Tab goes back. There are no hints, and \
nothing is marked until you hand in or the time is up.

Everything is saved as you type. If you leave, the clock stops until you come back."""
SAVE_EVERY = 10
"""The seconds between savings of the clock, when no key is pressed."""


class _Asked(NamedTuple):
    """A question of the exam, with its numbers drawn."""

    number: int
    drawn: DrawnCard
    face: Face
    question: PaperQuestion


class MockExamScreen(Page):
    """The cover of the paper. An exam that was left unfinished comes before a new one."""

    HELP = RULES
    BINDINGS = [
        Binding("enter", "begin", "Start the clock"),
        Binding("x", "discard", "Throw it away", tooltip="Give up the unfinished exam"),
    ]

    def __init__(
        self,
        progress: Progress,
        filters: list[str] | None = None,
        count: int = 10,
        minutes: int | None = None,
    ) -> None:
        super().__init__()
        self.progress = progress
        self._wanted = filters or [], count, minutes
        self._asked: list[_Asked] = []
        self.exam = MockExam([], 0)
        self._resumed = self._covered = False

    async def load(self) -> None:
        self.head("Mock exam")
        self.text.show(Text("Setting the paper…", MUTED))
        left = draft.unfinished(self.progress)
        self.exam, self._resumed = left or await self._new_exam(), left is not None
        self._asked = await self._redrawn()
        if self.exam.handed_in and self._asked:
            await self._open(await self._results())
            return
        points = sum(prompt.points for each in self._asked for prompt in each.face.prompts)
        time = minutes_text(self.exam.seconds_left / 60)
        size = f"{counted(len(self._asked), 'question')} · {counted(points, 'point')} · {time}"
        if self._resumed:
            size = f"Your unfinished exam: {size} left"
        self.text.show(spaced(Text(size, "bold"), Text(RULES)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"begin": bool(self._asked), "discard": self._resumed}.get(action, True)

    async def action_discard(self) -> None:
        draft.put_away(self.progress)
        await self.load()

    async def action_begin(self) -> None:
        self.exam.save(self.progress)
        paper = Paper("Mock exam", [each.question for each in self._asked])
        self._ends = datetime.now(UTC) + timedelta(seconds=self.exam.seconds_left)
        self.set_interval(SAVE_EVERY, self._save_the_clock)
        await self._open(
            PaperScreen(
                paper,
                self.exam.responses,
                changed=self._save,
                hand_in=self._hand_in,
                read=self._read,
                deadline=self._ends,
            )
        )

    async def _open(self, screen: Page) -> None:
        """The cover stays beneath, since the application's first screen cannot be replaced."""
        await self.app.push_screen(screen)
        self._covered = True

    async def returned(self) -> None:
        if self._covered and self.app.screen is self:
            await self.app.action_back()

    async def _new_exam(self) -> MockExam:
        """A card that cannot be drawn is reported and left out."""
        (filters, count, minutes), progress, rng = self._wanted, self.progress, Random()
        cards = mock.choose_cards(progress, filters, count, rng)
        questions: list[ExamQuestion] = []
        for card in cards:
            seen = [each.drawn for each in questions if each.card == card.name]
            recent = seen + progress.recent_draws(card.name)
            turn = Turn(card, rng.randrange(10**9), recent, progress.state(card.name))
            try:
                face = await self.app.work_on(card, draw, turn)
            except DeckError as error:
                self.app.tell(InputError(f"Left out a card. {error}"))
            else:
                questions.append(ExamQuestion(card.name, face.seed, face.drawn))
        return MockExam(questions, 60 * (minutes or mock.minutes_for(cards)))

    async def _redrawn(self) -> list[_Asked]:
        """The others keep their numbers when a card has been edited away since."""
        found = []
        for number, question in enumerate(self.exam.questions, 1):
            try:
                card = self.progress.catalogue.card(question.card)
                drawn, figure = DrawnCard(card, question.seed, question.drawn), None
                face = await self.app.work_on(card, drawn.face)
                if card.picture and card.picture.show == "always":
                    figure = await self.app.work_on(card, drawn.figure)
            except InputError as error:
                self.app.tell(InputError(f"Left out question {number}. {error}"))
            else:
                found.append(_Asked(number, drawn, face, paper_question(number, face, figure)))
        return found

    def _save(self, responses: Responses) -> None:
        self.exam.responses = responses
        self.exam.seconds_left = max((self._ends - datetime.now(UTC)).total_seconds(), 0)
        self.exam.save(self.progress)

    def _save_the_clock(self) -> None:
        if not self.exam.handed_in:
            with suppress(InputError):  # the next key meets it too, and says so
                self._save(self.exam.responses)

    async def _read(self, box: PaperBox, line: str) -> str:
        _, drawn, face, question = next(each for each in self._asked if box in each.question.boxes)
        part = face.prompts[question.boxes.index(box)].part
        return await self.app.work_on(drawn.card, drawn.read, part, line)

    async def _hand_in(self, responses: Responses) -> None:
        self.exam.responses, self.exam.handed_in = responses, True
        self.exam.save(self.progress)
        await self.app.switch_screen(await self._results())

    async def _results(self) -> ResultsScreen:
        marked = [await self._marked(each) for each in self._asked]
        return ResultsScreen(self.progress, self.exam, marked)

    async def _marked(self, asked: _Asked) -> MarkedQuestion:
        """A part that the marker cannot finish is left to the learner."""
        number, drawn, face, question = asked
        responses, verdicts = [], []
        earlier: dict[str, str] = {}
        for box, prompt in zip(question.boxes, face.prompts, strict=True):
            response = box.for_marking(self.exam.responses.get(box.number, ""))
            job = partial(drawn.mark, prompt.part, dict(earlier), response)
            try:
                verdicts.append(await self.app.work_on(drawn.card, job))
            except DeckError as error:
                verdicts.append(Verdict("review", None, str(error)))
            responses.append(response)
            if prompt.part:
                earlier[prompt.part] = response
        return MarkedQuestion(number, drawn.card, face, responses, verdicts)
