"""A lesson, one step after another. A card can open it at the step that teaches the card.

A step asks its question first, if it has one, and offers its sliders once that is settled.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.deck.model.lesson import Lesson
from trainer.deck.variants.face import Prompt
from trainer.deck.variants.figure import with_choices
from trainer.deck.variants.scene import Scene, scene, step_cards
from trainer.display.markdown.render import Prose, inline
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.study.path.reading import FINISHED, places
from trainer.study.scheduling.progress import Progress
from trainer.tui.drawn_card import DrawnCard
from trainer.tui.screens.page import Page
from trainer.tui.widgets.ask import Ask
from trainer.tui.widgets.outcome import Outcome, asked, solution
from trainer.tui.widgets.panes import Panes
from trainer.tui.widgets.sliders import Sliders

STRIDE = 10


class LessonStepsScreen(Page):
    HELP = """\
Where a step has sliders, ↑ and ↓ choose one, and ← and → move it. Its questions are only for
practice: they leave your schedule alone. Leave whenever you like; the lesson keeps your place."""
    BINDINGS = [
        Binding("enter", "turn(1)", "Next"),
        Binding("left", "slide(-1)", show=False),
        Binding("right", "slide(1)", "Slide", key_display="← →"),
        Binding("shift+left", f"slide(-{STRIDE})", show=False),
        Binding("shift+right", f"slide({STRIDE})", "Slide ten stops", False, "Shift+← →"),
        Binding("up", "choose(-1)", show=False),
        Binding("down", "choose(1)", "Choose", key_display="↑ ↓"),
        Binding("shift+tab", "turn(-1)", "Previous", tooltip="Go back a step", priority=True),
        Binding("home", "restart", "Start again", False, tooltip="Go to the first step"),
    ]

    def __init__(
        self,
        progress: Progress,
        lesson: Lesson,
        then: Callable[[], Awaitable[object]],
        step: str = "",
        steps: range | None = None,
    ) -> None:
        """A visit that starts at a named `step` leaves the learner's own place as it is.

        The screen starts among `steps`, which are all of them unless given. After the last of
        them it awaits `then`.
        """
        super().__init__()
        self.progress, self.lesson = progress, lesson
        self.visited = step if step in places(lesson) else ""
        self.cards = step_cards(lesson)
        self.steps, self._then = steps or range(len(self.cards)), then
        self.index = 0
        self.scene: Scene | None = None
        self.ask, self.sliders = Ask(), Sliders()
        self.panes = Panes(self.ask, controls=self.sliders)
        self._response: float | None = None

    def content(self) -> ComposeResult:
        yield self.panes

    async def load(self) -> None:
        known = places(self.lesson)
        place = self.visited or self.progress.lesson_step(self.lesson.id)
        index = known.index(place) if place in known else 0
        await self._open(index if index in self.steps else self.steps.start)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "turn", (1,):
                return not self._asking()
            case ("turn", _) | ("restart", _):
                return self.index > 0
            case "slide", _:
                return bool(self.sliders.dials)
            case "choose", _:
                return len(self.sliders.dials) > 1
        return True

    async def action_turn(self, by: int) -> None:
        index = self.index + by
        if index == self.steps.stop:
            self._keep_place(index)
            await self._then()
        else:
            await self._go_to(index)

    async def action_restart(self) -> None:
        await self._go_to(0)

    def action_choose(self, by: int) -> None:
        dials = self.sliders.dials
        self.sliders.show(dials, (self.sliders.chosen + by) % len(dials))

    async def action_slide(self, stops: int) -> None:
        assert self.scene
        card, step = self.cards[self.index], self.lesson.steps[self.index]
        moves = {self.sliders.chosen: stops}
        before = self.scene
        self.scene = await self.app.work_on(card, scene, card, step, before.drawn, moves)
        if self.scene.text != before.text:
            self.panes.question.show(Prose(self.scene.text))
        self._response = None  # it answered for other numbers
        await self._illustrate(self.scene, self.sliders.chosen)
        self.panes.bring_forward(self.panes.picture_pane)

    def _asking(self) -> bool:
        return bool(self.ask.prompt and not self.ask.outcome)

    async def _go_to(self, index: int) -> None:
        await self._open(index)
        self._keep_place(index)

    def _keep_place(self, index: int) -> None:
        if not self.visited:
            self.progress.set_lesson_step(self.lesson.id, [*places(self.lesson), FINISHED][index])

    async def _open(self, index: int) -> None:
        self.index, count = index, len(self.cards)
        card, step = self.cards[index], self.lesson.steps[index]
        try:
            opened = await self.app.work_on(card, scene, card, step)
        except InputError as error:  # the other steps can still be read
            fault = Text(printable(str(error)), "red")
            self._reset(self.lesson.title, f"{index + 1} of {count}", fault)
            return
        text = Prose(opened.text) if opened.text.strip() else None
        self._reset(inline(step.title).plain, f"{self.lesson.title} · {index + 1} of {count}", text)
        self.scene = opened
        if opened.face:
            prompt, drawn = opened.face.prompts[0], DrawnCard(card, 0, opened.drawn)
            self.panes.part.show(asked(prompt, settled=False))
            self.ask.ask(
                prompt,
                mark=partial(self.app.work_on, card, drawn.mark, None, {}),
                read=partial(self.app.work_on, card, drawn.read, None),
                settle=partial(self._settle, opened, prompt),
            )
            if prompt.traits.formula:  # no sooner, or it would hold up the sliders
                self.app.warm_up_marker(card)
        await self._illustrate(opened, 0)

    async def _settle(self, opened: Scene, prompt: Prompt, outcome: Outcome) -> None:
        if outcome.verdict and opened.figure and opened.figure.response:
            self._response = outcome.verdict.value
        self.panes.part.show(asked(prompt, settled=True))
        self.ask.conclude(outcome)
        self.panes.solution.show(solution(prompt.solution))
        await self._illustrate(opened, 0)

    def _reset(self, title: str, status: str, text: RenderableType | None) -> None:
        self.head(title, status, self.index / max(len(self.cards), 1))
        self.scene = self._response = None
        self.ask.clear()
        self.panes.clear()
        self.panes.question.show(text)
        self.sliders.show([], 0)

    async def _illustrate(self, shown: Scene, chosen: int) -> None:
        picture, asking = self.cards[self.index].picture, self._asking()
        self.sliders.show([] if asking else shown.dials, chosen)
        is_due = picture and (picture.show == "always" or not asking)
        choices = shown.face.prompts[0].figure if asking and shown.face else None
        figure = with_choices(shown.figure if is_due else None, choices)
        await self.panes.show_picture(figure, self._response)
