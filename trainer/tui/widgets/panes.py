"""The page on which a question is asked, shared out so that nothing scrolls the question away.

From the top it holds the question, the earlier parts, the response with its verdict, the solution,
the picture and a footer. Each scrolls by itself. The question and the response get their rows
first. A solution or a picture with no room waits behind PgDn, and a wide terminal gives the
picture a column of its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import Layout, WidgetPlacement
from textual.widget import Widget

from trainer.tui.widgets.ask import Ask
from trainer.tui.widgets.frame import COLUMN, Body, Note

if TYPE_CHECKING:
    from trainer.deck.variants.figure import Figure
    from trainer.tui.widgets.picture import PictureView

TWO_COLUMNS = 106
"""The least width at which the picture goes beside the text."""
WIDEST = 160
"""The widest that a page of two columns grows."""
HEIGHTS = [(0, "short"), (28, "tall")]
"""The stylesheet's classes for a screen with panes, by its height."""
COLUMN_GAP = 3
PICTURE_ROWS = range(8, 25)
"""Curves and crowds need the least of these, and gain nothing past the most."""
SCROLLING_ROWS = 3
"""The fewest rows in which text is worth scrolling."""


class Panes(Body):
    """`footer` ends the text, and `controls` go under the picture. `extra` ends the solution."""

    def __init__(
        self,
        footer: Widget | None = None,
        controls: Widget | None = None,
        extra: Widget | None = None,
    ) -> None:
        super().__init__()
        self.question, self.earlier, self.solution = Note(), Note(), Note()
        self.part = Note(id="part")
        self.ask = Ask()
        self.question_pane, self.earlier_pane = Body(self.question), Body(self.earlier)
        self.response_pane = Body(self.part, self.ask)
        self.solution_pane = Body(self.solution, *([extra] if extra else []))
        self.picture_pane = Body()
        self.picture: PictureView | None = None
        self.footer, self.controls = footer, controls
        self.forward: Body | None = None
        """The pane that PgDn has brought into view."""
        self._sharing = _Sharing(self)
        self._hide_all()

    def compose(self) -> ComposeResult:
        yield from (self.question_pane, self.earlier_pane, self.response_pane, self.solution_pane)
        yield from filter(None, (self.footer, self.controls))

    @property
    def layout(self) -> Layout:
        return self._sharing

    def clear(self) -> None:
        self.ask.clear()
        self._hide_all()
        self.bring_forward(None)
        for pane in self._sharing.shown:
            pane.scroll_home(animate=False, immediate=True)

    async def show_picture(self, figure: Figure, response: float | None = None) -> None:
        """`response` is the learner's own value, to mark."""
        if self.picture is None:
            from trainer.tui.widgets.picture import PictureView

            self.picture = PictureView()
            await self.mount(self.picture_pane)
            await self.picture_pane.mount(self.picture)
        self.picture.show(figure, response)
        self.picture_pane.display = True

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
    """Gives each pane its rows. A pane costs one row more than its height, for the gap below it."""

    def __init__(self, panes: Panes) -> None:
        self._panes = panes
        self.shown: list[Body] = []
        self.waiting: list[Body] = []
        """The solution and the picture, if they have no room."""

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> list[WidgetPlacement]:
        panes = self._panes
        text = [panes.question_pane, panes.earlier_pane, panes.response_pane, panes.solution_pane]
        illustration = [panes.picture_pane, panes.controls]
        self.shown, self.waiting = [], []
        if panes.picture_pane in children and size.width >= TWO_COLUMNS:
            left, right = size.region.split_vertical(size.width // 2)
            columns = [
                (left, [*text, panes.footer]),
                (right.shrink((0, 0, 0, COLUMN_GAP)), illustration),
            ]
        else:
            whole = Region(0, 0, min(size.width, COLUMN), size.height)
            columns = [(whole, [*text, *illustration, panes.footer])]
        placements = []
        for region, widgets in columns:
            present = [each for each in widgets if each is not None and each in children]
            placements += self._stack(present, region)
        parent.screen.query("KeyBar").refresh()
        return placements

    def _stack(self, widgets: list[Widget], region: Region) -> list[WidgetPlacement]:
        heights = self._heights(widgets, region.size)
        placements, y = [], region.y
        for widget in widgets:
            if height := heights.get(widget):
                place = Region(region.x, y, region.width, height)
                placements.append(WidgetPlacement(place, NULL_OFFSET, NULL_SPACING, widget))
                self.shown += [widget] if isinstance(widget, Body) else []
                y += height + 1
        return placements

    def _heights(self, widgets: list[Widget], size: Size) -> dict[Widget, int]:
        panes = self._panes
        text = [each for each in widgets if each is not panes.picture_pane]
        wanted = {each: _wanted_rows(each, size) for each in text}
        heights: dict[Widget, int] = {}

        def left() -> int:
            return size.height - sum(height + 1 for height in heights.values() if height)

        def give(widget: Widget, most: int) -> None:
            heights[widget] = max(0, min(wanted.get(widget, 0), most))

        for fixed in filter(None, (panes.footer, panes.controls)):
            give(fixed, left() // 2)
        forward = panes.forward if panes.forward in widgets else None
        kept = min(wanted.get(forward, PICTURE_ROWS.start), left() // 2) + 1 if forward else 0
        room = left() - kept
        for_question = min(wanted.get(panes.question_pane, -1) + 1, room // 2)
        give(panes.response_pane, room - for_question)
        give(panes.question_pane, left() - kept)
        rest = [forward, panes.earlier_pane, panes.solution_pane, panes.picture_pane]
        for pane in dict.fromkeys(each for each in rest if each and each in widgets):
            if pane is panes.picture_pane:
                heights[pane] = self._picture_rows(
                    Size(size.width, left()), panes.question_pane not in widgets
                )
            elif left() >= min(wanted[pane], SCROLLING_ROWS) or pane is forward:
                give(pane, left())
            if pane is not panes.earlier_pane and wanted.get(pane, 1) and not heights.get(pane):
                self.waiting.append(pane)
        return heights

    def _picture_rows(self, room: Size, alone: bool) -> int:
        """A picture is shown whole or not at all, unless it can never have more room than this."""
        panes = self._panes
        assert panes.picture
        must_show = alone or panes.forward is panes.picture_pane
        if room.height < SCROLLING_ROWS and not must_show:
            return 0
        rows = min(max(room.height, PICTURE_ROWS.start), PICTURE_ROWS[-1])
        drawn = panes.picture.fit(Size(room.width - 1, rows))
        return max(0, min(drawn, room.height)) if drawn <= room.height or must_show else 0


def _wanted_rows(widget: Widget, size: Size) -> int:
    width = size.width - widget.scrollbar_gutter.width
    return widget.get_content_height(size, widget.screen.size, width)
