"""The screen of a sitting, be it review or practice: one card after another, then a summary.

What to ask, and what a verdict does to the schedule, are the sitting's to decide.
"""

from concurrent.futures import Future
from string import ascii_lowercase

from msgspec.structs import replace
from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.deck.model.card import Card
from trainer.deck.problem import DeckError
from trainer.deck.variants.face import Face, Prompt
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.errors import InputError
from trainer.study.log.event import Rating
from trainer.study.path.reading import places
from trainer.study.queue.review import Review
from trainer.study.queue.sitting import Sitting
from trainer.study.queue.turn import Turn
from trainer.study.scheduling.progress import Progress
from trainer.tui.lookahead import Lookahead
from trainer.tui.media import open_file
from trainer.tui.screens.collection import CollectionPage
from trainer.tui.widgets.frame import TextView
from trainer.tui.widgets.keys import offer
from trainer.tui.widgets.outcome import Outcome
from trainer.tui.widgets.picker import Picker
from trainer.tui.widgets.question import QuestionView
from trainer.tui.widgets.ratings import ratings_row

PREREQUISITE = "After a miss, go back to a card that this one builds on"
TICK_IDEAS = "Tick the ideas that you had, by letter. With none, Enter rates Again."
MOST_IDEAS = 16


class StudyScreen(CollectionPage):
    AUTO_FOCUS = ""
    HELP = """\
Type an answer as you would write it: `9/13`, `0.692`, `69.2%` or `theta^2 (1 - theta)`.
The foot of the box shows how it is read. One that cannot be read costs nothing.

You may type your working, a line at a time. A true line gets a tick and opens the next. Mending a
wrong line counts as a hint. After a miss you get one more try, but only the first rates the card.

The verdict proposes a rating, which decides when the card comes back. Enter takes it, and 1 to 4
choose another. Every answer is saved before its verdict shows, so you can quit at any time."""
    BINDINGS = [
        Binding("enter", "go_on", "Next", tooltip="Submit an answer, or move on", priority=True),
        Binding("1", "rate(1)", "Rate: Again, Hard, Good, Easy", show=False, key_display="1 to 4"),
        *(Binding(str(value), f"rate({value})", show=False) for value in (2, 3, 4)),
        Binding("ctrl+r", "prerequisite", "Prerequisite", False, tooltip=PREREQUISITE),
        Binding("ctrl+o", "open", "Open", tooltip="Open the card's picture or sound"),
        Binding("ctrl+l", "lesson", "Lesson", tooltip="Open the lesson behind this card"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Take back a review, burial or suspension"),
        Binding("ctrl+e", "edit", "Edit", False, tooltip="Open the card in $EDITOR", priority=True),
        Binding("ctrl+n", "bury", "Bury", False, tooltip="Put this card off until tomorrow"),
        Binding("ctrl+s", "suspend", "Suspend", False, tooltip="Stop asking this card"),
        Binding("m", "more", show=False),
        Binding("d", "drill", show=False),
        Binding("l", "reread", show=False),
        Binding("escape", "stop", "Stop", tooltip="End the sitting, with a summary"),
        Binding("enter", "carry_on", "Carry on"),
        Binding("escape,q", "close", "Close"),
    ]

    def __init__(
        self, progress: Progress, sitting: Sitting, first: Future[Face] | None = None
    ) -> None:
        super().__init__()
        self.progress, self.sitting = progress, sitting
        self.turn: Turn | None = None
        self.ideas, self.offers = Picker(), TextView()
        self.question = QuestionView(self._attempted, controls=self.ideas, footer=self.offers)
        self._prerequisite: Card | None = None
        self._proposed: Rating | None = None
        self._titles = {deck.id: deck.title for deck in progress.catalogue.decks()}
        self._ahead = Lookahead(self.app, sitting, first)
        self._missed: list[Card] = []
        """Those that the summary on show lists."""
        self._skipped: list[str] = []

    def content(self) -> ComposeResult:
        yield self.question

    async def load(self) -> None:
        try:
            await self._show_next()
        except InputError:  # the sitting has moved on, so the last card must not stay
            self.turn = None
            self.question.clear()
            raise

    async def _show_next(self) -> None:
        """Cards that cannot be drawn are reported and skipped."""
        while turn := self.sitting.next():
            try:
                face = await self._ahead.face(turn)
            except DeckError as error:
                self.app.tell(InputError(f"Skipped a card. {error}"))
                self._skip(error)
                continue
            self.turn = turn
            await self.question.show(turn.card, face)
            self.call_after_refresh(self._ahead.prepare, turn)
            return
        self._show_summary(complete=True)

    def recover(self, error: InputError) -> None:
        if isinstance(error, DeckError) and self.turn:
            self._skip(error)
            self.app.in_turn(self.load)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        turn, reviewing = self.turn, isinstance(self.sitting, Review)
        match action:
            case "go_on":
                return self.question.finished or self._awaits_self_rating()
            case "rate":
                return self._proposed is not None
            case "prerequisite":
                return self._prerequisite is not None
            case "open":
                return bool(self.question.media())
            case "lesson":
                return bool(turn and turn.card.lesson and self.question.begun)
            case "undo":
                return self.sitting.can_undo
            case "edit" | "stop":
                return bool(turn)
            case "bury" | "suspend":
                return bool(turn) and reviewing
            case "carry_on":  # with no screen to return to, a stray Enter would quit
                return not turn and len(self.app.screen_stack) > 1
            case "close":
                return not turn
            case "drill":
                return not turn and bool(self._missed)
            case "reread":
                return not turn and any(card.lesson for card in self._missed)
            case "more":
                return not turn and reviewing
        return True

    async def action_go_on(self) -> None:
        if self._proposed and self._awaits_self_rating():
            self.sitting.rate(self._proposed)
        await self._go_on()

    async def action_rate(self, rating: int) -> None:
        self.sitting.rate(Rating(rating))
        await self._go_on()

    async def action_prerequisite(self) -> None:
        """A card that the learner has yet to meet comes after the step that teaches it."""
        card = self._prerequisite
        assert card
        self.sitting.ask_next(card.name)
        await self.load()
        if card.lesson and self.progress.state(card.name).new:
            await self._open_lesson(card, only_its_step=True)

    async def action_undo(self) -> None:
        if undone := self.sitting.undo():
            self.app.tell(undone)
            await self.load()

    async def action_bury(self) -> None:
        self.sitting.bury()
        self.app.tell("Buried until tomorrow.")
        await self.load()

    async def action_suspend(self) -> None:
        self.sitting.suspend()
        self.app.tell("Suspended. The card browser can bring it back.")
        await self.load()

    async def action_more(self) -> None:
        assert isinstance(self.sitting, Review)
        self.sitting.more()
        await self.load()

    async def action_drill(self) -> None:
        from trainer.study.queue.practice import Drill

        drill = Drill(self.progress, [card.name for card in self._missed])
        await self.app.push_screen(StudyScreen(self.progress, drill))

    async def action_reread(self) -> None:
        card = next(card for card in self._missed if card.lesson)
        await self._open_lesson(card, only_its_step=True)

    async def action_stop(self) -> None:
        if self.sitting.summary().cards:
            self._show_summary(complete=False)
        else:
            await self.app.action_back()

    async def action_carry_on(self) -> None:
        await self.app.action_back()

    async def action_close(self) -> None:
        await self.app.action_back()

    async def action_lesson(self) -> None:
        await self._open_lesson(self.question.card)

    async def _open_lesson(self, card: Card, only_its_step: bool = False) -> None:
        from trainer.tui.screens.learn.lesson_steps import LessonStepsScreen

        name, _, step = card.lesson.partition("/")
        lesson, steps = self.progress.catalogue.lesson(name), None
        if only_its_step and step in places(lesson):
            index = places(lesson).index(step)
            steps = range(index, index + 1)
        back = self.app.action_back
        await self.app.push_screen(LessonStepsScreen(self.progress, lesson, back, step, steps))

    def action_open(self) -> None:
        for file in self.question.media():
            open_file(file)

    async def action_edit(self) -> None:
        from trainer.tui.editor import edit

        assert self.turn
        card = self.turn.card
        edit(self.app, card.file, card.line)
        self.progress.refresh()
        self._ahead.forget()
        catalogue = self.progress.catalogue
        try:
            turn = replace(self.turn, card=catalogue.card(card.name))
            face = await self._ahead.face(turn)
        except InputError as error:  # the card stays as it was, and Ctrl+E opens it again
            found = [p for p in catalogue.problems() if p.file == card.file and not p.warning]
            self.app.tell(DeckError(*found[:3]) if found else error)
            return
        if self.question.begun and len(face.prompts) != len(self.question.whole_face.prompts):
            self.app.tell("The card's new parts will show the next time it is asked.")
            return
        self.turn = turn
        await self.question.revise(turn.card, face)

    def _attempted(self, prompt: Prompt, outcome: Outcome, first: bool) -> None:
        attempt = outcome.response, outcome.verdict, outcome.hints, outcome.mended
        if first:
            self.sitting.answer(self.question.face, *attempt)
        else:
            self.sitting.retry(prompt.part, *attempt)
        self.app.clear_notifications()  # they would cover the solution

    async def keep_up(self) -> None:
        """Offer what the learner may do now: tick ideas, rate, or go back to a prerequisite."""
        self._update_header()
        prompt = self.question.ask.prompt
        ideas = prompt.ideas[:MOST_IDEAS] if prompt and self._awaits_self_rating() else []
        if bool(ideas) != bool(self.ideas.options):
            options = dict(zip(ascii_lowercase, map(Prose, ideas), strict=False))
            self.ideas.offer(options, several=True, caption=TICK_IDEAS)
        self._show_offers()

    def _show_offers(self) -> None:
        self._prerequisite = builds_on = ratings = None
        self._proposed = self._proposed_rating()
        if self._proposed:
            ratings = ratings_row(self._proposed, self.sitting.intervals(), self.column_width)
        marked = self.question.finished and not self._awaits_self_rating()
        if marked and self.sitting.rating == Rating.AGAIN:
            self._prerequisite = self.sitting.weakest_prerequisite()
        if self._prerequisite:
            from trainer.display.titles import question_line

            lead = offer("ctrl+r", "It builds on: ")
            builds_on = lead + question_line(self._prerequisite, self.column_width - lead.cell_len)
        lines = [line for line in (builds_on, ratings) if line]
        self.offers.show(Group(*lines) if lines else None)

    def _proposed_rating(self) -> Rating | None:
        """What Enter would take. None while there is nothing to rate."""
        if not self._awaits_self_rating():
            scheduled = self.question.finished and self.sitting.intervals()
            return self.sitting.rating if scheduled else None
        if len(self.ideas.picked) == len(self.ideas.options):  # as when the card lists none
            return Rating.GOOD
        return Rating.HARD if self.ideas.picked else Rating.AGAIN

    async def _go_on(self) -> None:
        if not self.question.finished:
            await self.question.action_next_part()
            return
        if self.sitting.became_leech:
            self.app.tell("That card keeps slipping. It may need rewriting, or its lesson.")
        await self.load()

    def _awaits_self_rating(self) -> bool:
        """Whether the learner is to judge the answer on show. A scaffold's step is never rated."""
        outcome = self.question.ask.outcome
        return outcome is not None and outcome.verdict is None and not self.question.in_steps

    def _skip(self, error: DeckError) -> None:
        self._skipped.append(str(error.problems[0]))
        self.sitting.skip()

    def _show_summary(self, complete: bool) -> None:
        from trainer.tui.screens.learn.summary import missed_cards, summary

        self.turn, self._missed = None, missed_cards(self.sitting)
        from_home = len(self.app.screen_stack) > 1
        report = summary(self.sitting, complete, self._skipped, self.column_width, from_home)
        self.question.clear()
        self.question.question.show(report)

    def _update_header(self) -> None:
        if not self.turn:
            self.head("Summary")
            return
        deck, left = self.turn.card.deck, sum(self.sitting.left())
        done = self.sitting.summary().correct if left else 0  # endless practice has nothing left
        self.head(self._titles.get(deck) or deck, tally(self.sitting), done / max(done + left, 1))


def tally(sitting: Sitting) -> Text:
    """What kind of sitting it is, and what is left of it."""
    left = sitting.left()
    counts = [(left.new, "new", "blue"), (left.due, "due", "green"), (left.again, "again", "red")]
    pieces = [Text(sitting.label, MUTED)] if sitting.label else []
    for count, what, colour in counts:
        if count:
            words = "left" if sitting.label and what == "due" else what
            pieces.append(Text.assemble((f"{count:,}", colour), (f" {words}", MUTED)))
    return Text("   ").join(pieces)
