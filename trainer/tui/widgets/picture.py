"""The widget that shows a figure."""

from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from trainer.deck.variants.figure import Figure
from trainer.display.plots.plot import Plot


class PictureView(Widget):
    """As tall as its figure needs, in the room that `fit` gives it."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._figure = Figure()
        self._response: float | None = None
        self._room = Size()
        self._strips: list[Strip] = []
        self._background = Style()

    def show(self, figure: Figure, response: float | None = None) -> None:
        if (figure, response) == (self._figure, self._response):
            return
        self._figure, self._response = figure, response
        if self._room.width:
            self._draw()
        self.refresh(layout=len(self._strips) != self.size.height or not self._strips)

    def fit(self, room: Size) -> int:
        """Draw in this room from now on, and say how many rows that takes."""
        if room != self._room:
            self._room = room
            self._draw()
            self.refresh()
        return len(self._strips)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._strips)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._background = self.rich_style  # too slow to look up for every line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.extend_cell_length(self._room.width).apply_style(self._background)

    def _draw(self) -> None:
        plot = Plot(self._figure, self._room.height, self._response)
        lines = plot.lines(self.app.console, self._room.width, colour=not self.app.no_color)
        self._strips = [Strip(line) for line in lines]
