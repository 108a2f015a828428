"""The screen of a whole lesson, which ends by offering its cards."""

from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding

from trainer.deck.model.lesson import Lesson
from trainer.display.layout import spaced
from trainer.display.markdown.render import inline
from trainer.display.palette import MUTED
from trainer.display.text import counted
from trainer.study.queue.practice import Practice
from trainer.study.queue.review import Review
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.learn.lesson_steps import LessonStepsScreen
from trainer.tui.screens.learn.study import StudyScreen
from trainer.tui.widgets.keys import offer


class LessonScreen(LessonStepsScreen):
    BINDINGS = [
        Binding("enter", "turn(1)", "Next"),
        Binding("enter", "review", "Study"),
        Binding("enter", "app.back", show=False),
        Binding("p", "practise", "Practise"),
    ]

    def __init__(self, progress: Progress, lesson: Lesson, step: str = "") -> None:
        super().__init__(progress, lesson, self._show_the_end, step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        at_the_end = self.index == len(self.cards)
        if action in ("review", "practise"):
            return at_the_end and bool(self.lesson.cards)
        if at_the_end and (action, parameters) == ("turn", (1,)):
            return False
        return super().check_action(action, parameters)

    async def action_review(self) -> None:
        sitting = Review(self.progress, self.lesson.cards)
        await self.app.push_screen(StudyScreen(self.progress, sitting))

    async def action_practise(self) -> None:
        sitting = Practice(self.progress, self.lesson.cards)
        await self.app.push_screen(StudyScreen(self.progress, sitting))

    async def _show_the_end(self) -> None:
        self.index = len(self.cards)
        self._reset(self.lesson.title, "finished", self._farewell())

    def _farewell(self) -> RenderableType:
        done = Text("✓ That is the whole lesson.", "bold green")
        if not self.lesson.cards:
            return done
        catalogue = self.progress.catalogue
        names = [entry.name for entry in catalogue.entries(self.lesson.cards)]
        decks = {name.partition("/")[0] for name in names}
        titles = [inline(deck.title) for deck in catalogue.decks() if deck.id in decks]
        offers = [
            offer("enter", "Study them. Each comes back just before you would forget it"),
            offer("p", "    Practise fresh problems, leaving the schedule alone"),
        ]
        return spaced(
            done,
            Text(f"To make it stick, it has {counted(len(names), 'card')}, in:"),
            Text("\n").join(Text.assemble(("  • ", MUTED), title) for title in titles),
            Text("\n").join(offers),
        )
