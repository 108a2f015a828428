"""The live preview: one card of a deck file, drawn again whenever the file is saved."""

import asyncio
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from rich.rule import Rule
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.authoring.check.check_decks import problems_of
from trainer.authoring.preview.preview import previews
from trainer.authoring.preview.render_preview import render_preview
from trainer.deck.catalogue.load import load_deck
from trainer.deck.model.card import Card
from trainer.deck.problem import DeckError, Problem
from trainer.display.layout import spaced
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError, did_you_mean
from trainer.tui.editor import edit
from trainer.tui.screens.page import Page
from trainer.tui.widgets.frame import TextView
from trainer.tui.widgets.question import QuestionView

POLL_SECONDS = 0.05
MOST_PROBLEMS = 4


class WatchScreen(Page):
    """`wanted` names the first card to show, and `given` fixes variables of any card with them."""

    DEFAULT_CSS = "WatchScreen #faults { max-height: 40%; margin-bottom: 1; }"
    HELP = (
        "Save the file in your editor, and the card that you changed is shown as a learner will "
        "see it, above its key, mistakes and values. Type answers to see how they are marked. "
        "The card is also checked, as by `trainer check`. Nothing here counts as a review."
    )
    BINDINGS = [
        Binding("enter", "again", "Try again"),
        Binding("ctrl+n", "seed(1)", "Next seed", tooltip="Draw new numbers", priority=True),
        Binding("ctrl+b", "seed(-1)", "Previous seed", show=False, priority=True),
        Binding("shift+down", "card(1)", "Next card", key_display="Shift+↓", priority=True),
        Binding("shift+up", "card(-1)", "Previous card", False, "Shift+↑", priority=True),
        Binding("ctrl+e", "edit", "Edit", show=False, tooltip="Open the card", priority=True),
        Binding("escape", "app.back", "Quit"),
    ]

    def __init__(self, file: Path, wanted: str, seed: int, given: dict[str, str]) -> None:
        super().__init__()
        self.file, self.wanted, self.seed, self.given = file, wanted, seed, given
        self.cards: list[Card] = []
        self.card: Card | None = None
        self.problems = TextView(id="faults")
        self.for_the_author = TextView()
        self.question = QuestionView(extra=self.for_the_author)
        self._stamp = self._stamp_now()
        self._found: dict[str, list[Problem]] = {"loading": [], "drawing": [], "checking": []}
        self._unchecked = asyncio.Event()

    def content(self) -> ComposeResult:
        yield self.problems
        yield self.question

    async def load(self) -> None:
        await self._reload()
        self.set_interval(POLL_SECONDS, self._poll)
        self.run_worker(self._keep_checking())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "again":
            return self.question.finished
        if action == "seed":
            return bool(self.card and (self.card.generator or self.card.choices))
        return action != "card" or len(self.cards) > 1

    async def action_again(self) -> None:
        await self._show()

    async def action_seed(self, step: int) -> None:
        self.seed += step
        await self._show()

    async def action_card(self, step: int) -> None:
        position = self.cards.index(self.card) + step if self.card in self.cards else 0
        await self._turn_to(self.cards[position % len(self.cards)])

    def action_edit(self) -> None:
        errors = [problem.line for problem in self._found["loading"] if not problem.warning]
        card_line = self.card.line if self.card else 1
        edit(self.app, str(self.file), errors[0] if errors else card_line)

    def _stamp_now(self) -> object:
        with suppress(OSError):
            status = self.file.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def _poll(self) -> None:
        if (stamp := self._stamp_now()) != self._stamp:
            self._stamp = stamp
            self.app.in_turn(self._reload)

    async def _reload(self) -> None:
        """A card that no longer loads stays as it last was, under its errors."""
        deck = await asyncio.to_thread(load_deck, self.file)
        before = {card.name: _content(card) for card in self.cards}
        changed = [card for card in deck.cards if before.get(card.name) != _content(card)]
        self.cards = deck.cards or self.cards
        self._report("loading", deck.problems)
        name = self.card.name if self.card else self.wanted
        same = [card for card in deck.cards if name in (card.name, card.family, card.id)]
        if name and not same and not self.card:
            hint = did_you_mean(name, [card.name for card in deck.cards])
            self.app.tell(InputError(f"{self.file} has no sound card '{name}'.{hint}"))
        broken = self.card and any(not problem.warning for problem in deck.problems)
        by_preference = [*(card for card in same if card in changed), *changed, *same]
        if not broken:
            by_preference += deck.cards
        if by_preference:
            await self._turn_to(by_preference[0])
        elif not self.card:
            self.head(str(self.file), "no cards to show")
        else:
            self.head(self.card.name, "as it last loaded")

    async def _turn_to(self, card: Card) -> None:
        self.card = card
        self._report("checking", [])
        await self._show()
        self._unchecked.set()

    async def _show(self) -> None:
        card = self.card
        assert card
        position = (
            f"{self.cards.index(card) + 1} of {len(self.cards)}" if card in self.cards else ""
        )
        self.head(card.name, f"seed {self.seed}   {position}" if card.generator else position)
        given = {name: text for name, text in self.given.items() if name in card.vars}
        try:
            [preview] = await self.app.work_on(card, previews, card, [self.seed], given)
        except DeckError as error:
            self._report("drawing", list(error.problems))
            self.question.clear()
            return
        self._report("drawing", [])
        if card.picture and card.picture.show == "always":  # the question has it already
            preview = preview._replace(figure=None)
        rule = Rule(Text("For the author", MUTED), characters="╌", style=MUTED, align="left")
        self.for_the_author.show(spaced(rule, render_preview(preview, questions=False)))
        await self.question.show(card, preview.face)

    async def keep_up(self) -> None:
        """Once it is finished, the learner's own screen shows the key and solution."""
        self.for_the_author.display = bool(self.question.ask.prompt) and not self.question.finished

    async def _keep_checking(self) -> None:
        """One check at a time, so that a worker is always free to draw."""
        while await self._unchecked.wait():
            self._unchecked.clear()
            if card := self.card:
                with suppress(InputError):  # drawing it has reported the overrun
                    found = await self.app.work_on(card, problems_of, [card])
                    self._report("checking", found if card is self.card else [])

    def _report(self, stage: str, problems: list[Problem]) -> None:
        self._found[stage] = problems
        drawing = {problem.line for problem in self._found["drawing"]}
        checking = [problem for problem in self._found["checking"] if problem.line not in drawing]
        every = [*self._found["loading"], *self._found["drawing"], *checking]
        every.sort(key=lambda problem: problem.warning)
        lines = [
            Text(
                printable(str(replace(each, file=self.file.name))),
                "yellow" if each.warning else "red",
            )
            for each in every[:MOST_PROBLEMS]
        ]
        if len(every) > MOST_PROBLEMS:
            lines.append(Text(f"`trainer check` lists all {len(every)} problems.", MUTED))
        self.problems.show(Text("\n").join(lines) if lines else None)


def _content(card: Card) -> Card:
    """Equal for a card that has only moved."""
    return replace(card, line=0, place=())
