"""The form that adds a card, and shows it as it is typed."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.suggester import SuggestFromList

from trainer.authoring.edit.add import add_verified_card, draft_face, file_for, verify_draft
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model import cloze
from trainer.deck.model.card_types import CARD_TYPES, CardType, TypeTraits
from trainer.display.markdown.render import inline
from trainer.display.palette import MUTED
from trainer.display.text import one_line, shortened
from trainer.errors import InputError
from trainer.maths.syntax.normalise import GREEK
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.page import Page
from trainer.tui.widgets.answer_box import names_in
from trainer.tui.widgets.card_preview import Previewed
from trainer.tui.widgets.frame import TextBox, TextView

T = TypeVar("T")
CHECKER = ("trainer.authoring.edit.add", "trainer.authoring.check.check_card", "sympy")
"""What the worker needs to check a maths card. It loads them while the card is typed."""
_LAST_WORD = re.compile(r"\w+(?=[^\w}]*$)")
"""Punctuation may follow it, but not the end of a blank."""


class OfferedType(NamedTuple):
    """A type of card that the form can make."""

    type: CardType
    name: str
    about: str
    example: str = ""

    @property
    def traits(self) -> TypeTraits:
        return CARD_TYPES[self.type]


KINDS = [
    OfferedType("flash", "Flash", "You recall the answer, see it, and rate yourself."),
    OfferedType("text", "Typed", "You type a word or a phrase, and it is marked.", "Such as Lima"),
    OfferedType("math", "Maths", "You type maths, and any equal form is right.", "Such as 2x + 1"),
    OfferedType("cloze", "Cloze", "Write a sentence. Ctrl+B hides the selection or the last word."),
]


class AddCardScreen(Page):
    HORIZONTAL_BREAKPOINTS = Previewed.WIDTHS
    HELP = """\
Text is Markdown, with `$LaTeX$` for maths. For a cloze card, select the words to hide and press
Ctrl+B, or write `{{c1::the hidden words}}`. Generators are written in the deck's file."""
    BINDINGS = [
        Binding("enter", "go_on", "Next, then add", priority=True),
        Binding("ctrl+t", "next_kind", "Type", tooltip="Change the type of card", priority=True),
        Binding("ctrl+b", "blank", "Blank", tooltip="Hide the selection, or the last word"),
        Binding("tab,down", "app.focus_next", "Next field", priority=True, key_display="Tab"),
        Binding("shift+tab,up", "app.focus_previous", show=False, priority=True),
    ]

    def __init__(self, progress: Progress, deck: str) -> None:
        super().__init__()
        self.progress = progress
        self._titles = {each.id: one_line(each.title) for each in progress.catalogue.decks()}
        self.deck = TextBox("Deck", "Start typing its title")
        self._first_deck = deck
        self.deck.suggester = SuggestFromList(self._titles.values(), case_sensitive=False)
        self.tags = TextBox("Tags", "Optional: one, two")
        self.question = TextBox("Question", "Markdown, with $LaTeX$")
        self.answer = TextBox("Answer")
        self._chosen = KINDS[0]
        self.kinds = TextView(classes="indented")
        filing = HorizontalGroup(self.deck, self.tags)
        form = VerticalGroup(filing, self.kinds, self.question, self.answer)
        self.preview = Previewed(form, "Preview")

    @property
    def kind(self) -> OfferedType:
        """A question with a blank in it is a cloze, whatever was chosen."""
        return KINDS[-1] if cloze.siblings(self.question.value) else self._chosen

    def content(self) -> ComposeResult:
        yield self.preview

    async def load(self) -> None:
        self.head("Add a card")
        self.deck.value = self._titles.get(self._first_deck, "")
        self.set_focus(self.question if self.deck.value else self.deck)

    async def keep_up(self) -> None:
        traits = self.kind.traits
        if traits.formula:
            self.app.warm_up(*CHECKER)
        if traits.blanks and self.focused is self.answer:
            self.set_focus(self.question)
        self.answer.display, self.answer.placeholder = not traits.blanks, self.kind.example
        self.kinds.show(Text(" ").join(self._tab(kind) for kind in KINDS))
        self._preview()

    def on_click(self, event: events.Click) -> None:
        if (index := event.style.meta.get("kind")) is not None:
            self._chosen = KINDS[index]
            self.app.in_turn(self.keep_up)

    def action_next_kind(self) -> None:
        self._chosen = KINDS[(KINDS.index(self.kind) + 1) % len(KINDS)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "blank" or (self.focused is self.question and self.kind.traits.blanks)

    def action_blank(self) -> None:
        text, (start, end) = self.question.value, sorted(self.question.selection)
        if start == end and (word := _LAST_WORD.search(text[:end])):
            start, end = word.span()
        if start < end:
            number = len(cloze.siblings(text)) + 1
            self.question.replace("{{" + f"c{number}::{text[start:end]}" + "}}", start, end)
            self.question.action_end()

    async def action_go_on(self) -> None:
        if self.focused is (self.answer if self.answer.display else self.question):
            await self._add()
        elif self.focused is self.deck:
            self.deck.value = self._titles[self._deck_id()]
            self.set_focus(self.question)
        else:
            self.focus_next()

    def _deck_id(self) -> str:
        """The deck with the title or id that is typed, or else the first whose title starts so."""
        typed = self.deck.value.strip().casefold()
        titles = {deck: title.casefold() for deck, title in self._titles.items()}
        named = [deck for deck, title in titles.items() if typed in (title, deck.casefold())]
        begun = [deck for deck, title in titles.items() if typed and title.startswith(typed)]
        if self._first_deck in named:  # two decks may share a title
            return self._first_deck
        if not (named or begun):
            self.set_focus(self.deck)
            some = shortened(", ".join(self._titles.values()), 120)
            raise InputError(f"Type the title of a deck: {some}" if some else "Start a deck first.")
        return (named or begun)[0]

    async def _add(self) -> None:
        catalogue, card = self.progress.catalogue, self._card()
        file = file_for(catalogue, self._deck_id())
        await self._run(verify_draft, card)
        await asyncio.to_thread(lambda: add_verified_card(file, card, Catalogue(catalogue.paths)))
        self.progress.refresh()
        added = shortened(inline(cloze.whole(self.question.value)).plain, 40)
        self.head("Add a card", Text.assemble(("✓ Added ", "green"), added))
        self.question.value = self.answer.value = ""
        self.set_focus(self.question)

    async def _run(self, job: Callable[[dict[str, Any]], T], card: dict[str, Any]) -> T:
        """A formula goes to the worker, which has its maths loaded and limits its time."""
        if CARD_TYPES[card["type"]].formula:
            return await self.app.work(job, card)
        return await asyncio.to_thread(job, card)

    def _tab(self, kind: OfferedType) -> Text:
        look = "bold reverse blue" if kind is self.kind else MUTED
        return Text.assemble(
            (f" {kind.name} ", look), style=Style(meta={"kind": KINDS.index(kind)})
        )

    def _card(self) -> dict[str, Any]:
        traits = self.kind.traits
        answer = "" if traits.blanks else self.answer.value.strip()
        return {
            "type": self.kind.type,
            "tags": [tag.strip() for tag in self.tags.value.split(",") if tag.strip()],
            "symbols": dict.fromkeys(_symbols_in(answer), "real") if traits.formula else {},
            "question": self.question.value.strip(),
            "answer": answer,
        }

    def _preview(self) -> None:
        card = self._card()
        if not card["question"] or (self.kind.traits.blanks and "{{" not in card["question"]):
            self.preview.explain(self.kind.about)
        else:
            if not (card["answer"] or self.kind.traits.blanks):
                card |= {"type": KINDS[0].type, "answer": "…"}  # the question shows meanwhile
            self.preview.draw(partial(self._run, draft_face, card))


def _symbols_in(formula: str) -> list[str]:
    """The letters that stand alone, other than the constants e, i and π."""
    letters = (word for word in names_in(formula) if len(word) == 1 or word in GREEK.values())
    return [letter for letter in letters if letter not in ("e", "i", "pi")]
