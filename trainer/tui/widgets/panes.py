"""The page on which a question is shown, shared out so that nothing scrolls the question away.

From the top it holds the question, the earlier parts, the response with its verdict, the solution
and the picture. Each scrolls by itself. The question and the response get their rows first. A
solution or a picture with no room waits behind PgDn, and a wide terminal gives the picture a column
of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import Layout, WidgetPlacement
from textual.widget import Widget

from trainer.tui.widgets.frame import Body, TextView
from trainer.tui.widgets.keys import KeyBar

if TYPE_CHECKING:
    from trainer.deck.variants.figure import Figure
    from trainer.tui.widgets.picture import PictureView

TWO_COLUMNS = 106
"""The least width at which the picture goes beside the text."""
COLUMN = 96
"""The widest that a lone column of text is set."""
COLUMN_GAP = 3
FEWEST_PICTURE_ROWS, MOST_PICTURE_ROWS = 6, 24
SCROLLING_ROWS = 3
"""The fewest rows in which text is worth scrolling."""


class Panes(Body):
    def __init__(
        self,
        *response: Widget,
        extra: Widget | None = None,
        controls: Widget | None = None,
        footer: Widget | None = None,
    ) -> None:
        """`extra` ends the solution, `controls` go under the picture, and `footer` at the foot."""
        super().__init__()
        self.question, self.earlier, self.solution = TextView(), TextView(), TextView()
        self.part = TextView(id="part")
        self.question_pane, self.earlier_pane = Body(self.question), Body(self.earlier)
        self.response_pane = Body(self.part, *response)
        self.solution_pane = Body(self.solution, *([extra] if extra else []))
        self.picture_pane = Body()
        self.picture: PictureView | None = None
        self.controls, self.footer = controls, footer
        self.forward: Body | None = None
        """The pane that PgDn has brought into view."""
        self._sharing = _Sharing(self)
        self._hide_all()

    def compose(self) -> ComposeResult:
        yield from filter(None, (self.question_pane, self.response_pane, self.controls))

    def on_mount(self) -> None:
        """A question's first frame comes sooner without the panes that follow its verdict."""

        def mount_the_rest() -> None:
            self.mount_all(filter(None, (self.earlier_pane, self.solution_pane, self.footer)))

        self.call_after_refresh(mount_the_rest)

    @property
    def layout(self) -> Layout:
        return self._sharing

    def clear(self) -> None:
        self._hide_all()
        self.bring_forward(None)
        for pane in self._sharing.shown:
            pane.scroll_home(animate=False, immediate=True)

    def show_earlier(self, parts: Sequence[RenderableType]) -> None:
        self.earlier.show(Group(*parts) if parts else None)
        self.earlier_pane.scroll_end(animate=False)

    async def show_picture(self, figure: Figure | None, response: float | None = None) -> None:
        """`response` is the learner's own value, to mark."""
        if figure and self.picture is None:
            from trainer.tui.widgets.picture import PictureView

            self.picture = PictureView()
            await self.mount(self.picture_pane)
            await self.picture_pane.mount(self.picture)
        if figure and self.picture:
            self.picture.show(figure, response)
        self.picture_pane.display = figure is not None

    def bring_forward(self, pane: Body | None) -> None:
        """Make room for a pane that is waiting. None goes back to the usual shares."""
        if pane is not self.forward and (pane is None or pane in self._sharing.waiting):
            self.forward = pane
            self.response_pane.refresh(layout=True)  # a widget is arranged anew only for a child

    @property
    def more(self) -> str:
        if any(pane.more for pane in self._scrolling()):
            return "More"
        if pane := self._next_waiting():
            return "Picture" if pane is self.picture_pane else "Solution"
        return ""

    def scroll_by(self, lines: int) -> None:
        """Down goes through each pane in turn, and up comes back the same way."""
        if lines > 0:
            pane = next((pane for pane in self._scrolling() if pane.more), None)
        else:
            pane = next((pane for pane in reversed(self._scrolling()) if pane.scroll_y), None)
        if pane:
            pane.scroll_by(lines)
        elif lines < 0:
            self.bring_forward(None)
        elif waiting := self._next_waiting():
            self.bring_forward(waiting)

    def _scrolling(self) -> list[Body]:
        return [self.forward] if self.forward else self._sharing.shown

    def _next_waiting(self) -> Body | None:
        if self.forward is self.picture_pane:
            return None
        return next(iter(self._sharing.waiting), None)

    def _hide_all(self) -> None:
        for each in (self.question, self.earlier, self.part, self.solution, self.picture_pane):
            each.display = False


class _Sharing(Layout):
    """Gives each pane its rows. Blank rows part them, but are given up if all then fit."""

    def __init__(self, panes: Panes) -> None:
        self._panes = panes
        self.shown: list[Body] = []
        self.waiting: list[Body] = []
        """The solution and the picture, if they have no room."""
        self._all_fit = True

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> list[WidgetPlacement]:
        for gap in (1, 0, 1):  # when nothing makes all fit, the blank rows come back
            places = self._places(children, size, gap)
            if self._all_fit:
                break
        self.shown = [widget for widget in places if isinstance(widget, Body)]
        parent.screen.query(KeyBar).refresh()
        return [WidgetPlacement(at, NULL_OFFSET, NULL_SPACING, each) for each, at in places.items()]

    def _places(self, children: list[Widget], size: Size, gap: int) -> dict[Widget, Region]:
        panes, room = self._panes, size.region
        self.waiting, self._all_fit = [], True
        places: dict[Widget, Region] = {}
        if panes.footer and panes.footer in children:
            rows = min(_wanted_rows(panes.footer, size), size.height // 2)
            places[panes.footer] = Region(0, size.height - rows, size.width, rows)
            room = room.shrink((0, 0, rows + gap, 0))
        text: list[Widget | None] = [
            panes.question_pane,
            panes.earlier_pane,
            panes.response_pane,
            panes.solution_pane,
        ]
        illustration: list[Widget | None] = [panes.picture_pane, panes.controls]
        if panes.picture_pane in children and size.width >= TWO_COLUMNS:
            left, right = room.split_vertical(size.width // 2)
            columns = [(left, text), (right.shrink((0, 0, 0, COLUMN_GAP)), illustration)]
        else:
            columns = [(room._replace(width=min(size.width, COLUMN)), [*text, *illustration])]
        for column, widgets in columns:
            present = [each for each in widgets if each and each in children]
            heights, y = self._heights(present, column.size, gap), 0
            spare = column.height - sum(heights.values())
            for widget in filter(heights.get, present):
                places[widget] = Region(column.x, y, column.width, heights[widget])
                y += heights[widget] + (1 if spare > 0 else 0)
                spare -= 1
        return places

    def _heights(self, widgets: list[Widget], size: Size, gap: int) -> dict[Widget, int]:
        panes, picture = self._panes, self._panes.picture_pane
        wanted = {each: _wanted_rows(each, size) for each in widgets if each is not picture}
        heights: dict[Widget, int] = {}

        def left() -> int:
            return size.height - sum(height + gap for height in heights.values() if height)

        def give(widget: Widget, most: int) -> None:
            heights[widget] = max(0, min(wanted.get(widget, 0), most))

        if panes.controls:
            give(panes.controls, left() // 2)
        forward = panes.forward if panes.forward in widgets else None
        for_forward = min(wanted.get(forward, size.height), left() // 2) + gap if forward else 0
        room = left() - for_forward
        question = wanted.get(panes.question_pane, 0)
        give(panes.response_pane, room - (min(question + gap, room // 2) if question else 0))
        give(panes.question_pane, left() - for_forward)
        rest = dict.fromkeys([forward, panes.earlier_pane, panes.solution_pane, picture])
        for pane in (each for each in rest if each and each in widgets):
            if pane is picture:
                must_show = pane is forward or panes.question_pane not in widgets
                heights[pane] = self._picture_rows(Size(size.width, left()), must_show, gap)
            elif left() >= min(wanted[pane], SCROLLING_ROWS) or pane is forward:
                give(pane, left())
            if pane is not panes.earlier_pane and wanted.get(pane, 1) and not heights.get(pane):
                self.waiting.append(pane)
        if self.waiting or any(heights.get(each, 0) < rows for each, rows in wanted.items()):
            self._all_fit = False
        return heights

    def _picture_rows(self, room: Size, must_show: bool, gap: int) -> int:
        """A picture is shown whole or not at all, unless it can never have more room than this."""
        assert self._panes.picture
        if room.height < SCROLLING_ROWS and not must_show:
            return 0
        rows = min(max(room.height, FEWEST_PICTURE_ROWS), MOST_PICTURE_ROWS)
        if not gap:  # any rows that it can do without will part the text
            rows = FEWEST_PICTURE_ROWS
        drawn = self._panes.picture.fit(Size(room.width - 1, rows))
        return max(0, min(drawn, room.height)) if drawn <= room.height or must_show else 0


def _wanted_rows(widget: Widget, size: Size) -> int:
    width = size.width - widget.scrollbar_gutter.width
    return widget.get_content_height(size, widget.screen.size, width)
