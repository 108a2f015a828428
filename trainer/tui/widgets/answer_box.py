"""The box in which a response is typed: one line, or for a maths card as many as the working takes.

The box judges nothing and does not bind Enter. Its owner reads `text`, and may hand back what the
marker made of each line through `show_checks`.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence

from rich.cells import cell_len
from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from trainer.deck.variants.face import Prompt
from trainer.deck.variants.paper import PaperBox
from trainer.display.markdown.render import inline
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.marking.verdict import CheckedLine
from trainer.maths.syntax.normalise import GREEK
from trainer.tui.widgets.frame import TextBox
from trainer.tui.widgets.working import gutter, working_line

ReadLine = Callable[[str], Awaitable[str]]

FEWEST_ROWS = 3
TYPING_PAUSE = 0.08
RELATIONS = set("=<>≤≥≈∝")


def names_in(formula: str) -> list[str]:
    """Its runs of letters, with each Greek letter spelt out."""
    return [GREEK.get(word, word) for word in re.findall(r"[^\W\d_]+", formula)]


class AnswerBox(Widget):
    """It draws every line but one itself. A `TextBox` lies over the line that is being edited."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("up", "move(-1)", "Edit a line above", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("down", "new_line", "Open a line of working", show=False, priority=True),
        Binding("shift+enter", "new_line", show=False),
        Binding("backspace", "join", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.input = TextBox()
        self.cursor = 0
        """The index of the line that is being edited."""
        self._lines = [""]
        self._top = 0
        """The index of the first line in view."""
        self._checks: list[CheckedLine] = []
        self._prompt: Prompt | PaperBox | None = None
        self._read: ReadLine | None = None
        self._subject = Text()
        self._passed_over: str | None = None
        """The line whose reading is hidden."""

    def compose(self) -> ComposeResult:
        yield self.input

    def open(self, prompt: Prompt | PaperBox, read: ReadLine | None = None, text: str = "") -> None:
        """Start on a prompt, with the focus. `read` says how a line is read, as it is typed."""
        self._prompt, self._read, self._checks = prompt, read, []
        self._subject = inline(prompt.subject).append(" = ") if prompt.subject else Text()
        unit = printable(prompt.unit).replace("^2", "²").replace("^3", "³")
        self.border_title = Content(f"with its unit, such as {unit}") if unit else None
        self._lines = text.split("\n")
        self._enter(len(self._lines) - 1)
        self.take_focus()

    def take_focus(self) -> None:
        self.screen.set_focus(self.input, scroll_visible=False)

    @property
    def lines(self) -> list[str]:
        """Every line, empty ones too."""
        return [*self._lines[: self.cursor], self.input.value, *self._lines[self.cursor + 1 :]]

    @property
    def text(self) -> str:
        """The response, as the marker takes it."""
        return "\n".join(line.strip() for line in self.lines if line.strip())

    @property
    def on_last_line(self) -> bool:
        return self.cursor == len(self._lines) - 1

    def hide_reading(self) -> None:
        """Until the line is changed again. A verdict says more than the reading does."""
        self.workers.cancel_group(self, "reading")
        self.border_subtitle, self._passed_over = None, self.input.value

    def edit_line(self, index: int) -> None:
        self._lines = self.lines
        self._enter(index)

    def replace_lines(self, lines: Sequence[str], cursor: int) -> None:
        self._lines = list(lines)
        self._enter(cursor)

    def show_checks(self, steps: Sequence[CheckedLine], below: Sequence[str], cursor: int) -> None:
        """Show the lines as the marker parted them, with the unchecked lines `below` after them.

        A check lasts until its line, or one above it, is changed.
        """
        self._checks = list(steps)
        self.replace_lines([*(step.text for step in steps), *below], cursor)
        self.hide_reading()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "move", (int(step),):
                return 0 <= self.cursor + step < len(self._lines)
            case "new_line", _:
                takes_working = self._prompt is not None and self._prompt.traits.formula
                return takes_working and bool(self.input.value.strip())
            case "join", _:
                return self.cursor > 0 and self.input.selection == (0, 0)
        return True

    def action_move(self, step: int) -> None:
        self.edit_line(self.cursor + step)

    def action_new_line(self) -> None:
        from trainer.marking.reading.lines import MAX_LINES  # too slow to load at launch

        lines, below = self.lines, self.cursor + 1
        if len(lines) >= MAX_LINES:
            raise InputError(f"A response may have at most {MAX_LINES} lines.")
        self.replace_lines([*lines[:below], "", *lines[below:]], below)

    def action_join(self) -> None:
        lines, above = self.lines, self.cursor - 1
        seam = len(lines[above])
        lines[above] += lines.pop(self.cursor)
        self.replace_lines(lines, above)
        self.input.cursor_position = seam

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and self._top + offset.y != self.cursor:
            self.edit_line(self._top + offset.y)
            self.take_focus()

    def on_input_changed(self) -> None:
        self._place_input()
        if self.input.value != self._passed_over:
            self._passed_over = None
            self.run_worker(self._show_reading, group="reading", exclusive=True)  # type: ignore[arg-type]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._rows

    def on_resize(self) -> None:
        self._place_input()

    def render(self) -> Group:
        rows, checks = [], self._standing_checks()
        for index, typed in enumerate(self.lines[self._top : self._top + self._rows], self._top):
            check = checks[index] if index < len(checks) else None
            if index == self.cursor:
                row = gutter(index, check) if self._numbered else Text()
                row.append_text(Text.assemble(self._label(), style=MUTED))
            else:
                row = working_line(index, typed, check)
            row.no_wrap, row.overflow = True, "ellipsis"
            rows.append(row)
        return Group(*rows)

    @property
    def _rows(self) -> int:
        """Long working scrolls inside the box, to leave room for the question and the verdict."""
        return min(len(self._lines), max(FEWEST_ROWS, self.app.size.height * 2 // 5))

    @property
    def _numbered(self) -> bool:
        return len(self._lines) > 1 or bool(self._checks)

    def _label(self) -> Text:
        """`θ =` stands before a bare answer, and never before working, which it would falsify."""
        typed, symbol = self.input.value, self._subject.plain.removesuffix(" = ")
        is_working = RELATIONS.intersection(typed) or GREEK.get(symbol, symbol) in names_in(typed)
        return Text() if is_working or self._numbered else self._subject

    def _standing_checks(self) -> list[CheckedLine]:
        standing = []
        for typed, check in zip(self.lines, self._checks, strict=False):
            if typed.strip() != check.text.strip():
                break
            standing.append(check)
        return standing

    def _enter(self, index: int) -> None:
        self.cursor = index
        self.input.value = self._lines[index]
        self.input.cursor_position = len(self.input.value)
        if len(self._lines) > 1:
            self.input.placeholder = "The next line, or your answer"
        elif self._prompt:
            traits = self._prompt.traits
            working = ", or a line of working" if traits.formula else ""
            self.input.placeholder = traits.placeholder + working
        self.border_subtitle = None
        self._place_input()
        self.refresh(layout=self._rows != self.content_size.height)

    def _place_input(self) -> None:
        numbers = gutter(self.cursor, None).plain if self._numbered else ""
        lowest = min(self.cursor, len(self._lines) - self._rows)
        self._top = max(min(self._top, lowest), self.cursor - self._rows + 1)
        indent = cell_len(numbers + self._label().plain)
        self.input.styles.margin = (self.cursor - self._top, 0, 0, indent)
        self.refresh()

    async def _show_reading(self) -> None:
        reading, typed = "", self.input.value
        if self._read and typed.strip():
            await asyncio.sleep(TYPING_PAUSE)
            try:
                reading = await self._read(typed)
            except InputError:  # submitting will say what is wrong
                reading = ""
        if typed == self.input.value:
            self.border_subtitle = Content(printable(f"Read as  {reading}")) if reading else None
