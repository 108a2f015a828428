"""The widget that shows a step's sliders, two to a row where they fit."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from trainer.deck.variants.slider import Dial
from trainer.display.palette import MUTED
from trainer.display.plots.legend import label

GAP = 3
VALUE = 6
"""The least room for a value, so that the tracks hold still while it changes."""


class Sliders(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.dials: Sequence[Dial] = ()
        self.chosen = 0

    def show(self, dials: Sequence[Dial], chosen: int) -> None:
        resized = len(dials) != len(self.dials)
        self.dials, self.chosen = dials, chosen
        self.display = bool(dials)
        self.refresh(layout=resized)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return ceil(len(self.dials) / self._columns(width))

    def render(self) -> Text:
        columns = self._columns(self.size.width)
        rows = ceil(len(self.dials) / columns)
        width = min((self.size.width - GAP * (columns - 1)) // columns, 64)
        cells = [self._slider(index, width) for index in range(len(self.dials))]
        return Text("\n", no_wrap=True).join(
            Text(" " * GAP).join(cells[r::rows]) for r in range(rows)
        )

    def _columns(self, width: int) -> int:
        return 2 if len(self.dials) > 1 and width >= 70 else 1

    def _slider(self, index: int, width: int) -> Text:
        dial, chosen = self.dials[index], index == self.chosen
        names = min(max(label(each.label).cell_len for each in self.dials), width // 2)
        values = max(VALUE, *(label(each.text).cell_len for each in self.dials))
        name, value = label(dial.label).copy(), label(dial.text).copy()
        name.truncate(names, overflow="ellipsis", pad=True)
        value.truncate(values, pad=True)
        value.stylize("bold")
        length = max(width - names - values - 4, 3)
        knob = round(dial.share * (length - 1))
        track = Text("━" * knob + ("●" if chosen else "○") + "─" * (length - 1 - knob), MUTED)
        track.stylize("blue" if chosen else MUTED, 0, knob + 1)
        return Text.assemble(("› " if chosen else "  ", "bold blue"), name, " ", track, " ", value)
