"""The widget that shows a figure."""

from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from trainer.deck.figure import Figure
from trainer.display.plot import Plot

MIN_HEIGHT = 8


class PictureView(Widget):
    """As tall as its figure needs. Curves and crowds grow with the terminal, or to fill `room`."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._figure: Figure | None = None
        self._response: float | None = None
        self._room: int | None = None
        self._drawn: tuple[tuple[int, int], list[Strip]] | None = None

    def show(self, figure: Figure, response: float | None = None, room: int | None = None) -> None:
        self._figure, self._response, self._room, self._drawn = figure, response, room, None
        width, height = self.size
        self.refresh(layout=not width or len(self._strips(width)) != height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._strips(width))

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        strips = self._strips(width)
        strip = strips[y] if y < len(strips) else Strip([])
        return strip.extend_cell_length(width).apply_style(self.rich_style)

    def _strips(self, width: int) -> list[Strip]:
        if self._figure is None:
            return []
        room = self.app.size.height * 2 // 5 if self._room is None else self._room
        size = width, max(room, MIN_HEIGHT)
        if self._drawn is None or self._drawn[0] != size:
            plot = Plot(self._figure, size[1], self._response)
            lines = plot.lines(self.app.console, width, colour=not self.app.no_color)
            self._drawn = size, [Strip(line) for line in lines]
        return self._drawn[1]
