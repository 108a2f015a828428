import pytest
from rich.console import Console
from rich.style import Style

from trainer.deck.variants.figure import SAMPLES, Figure, Trace
from trainer.display.plots.canvas import Canvas
from trainer.display.plots.plot import Plot

RISING = [index / (SAMPLES - 1) for index in range(SAMPLES)]


@pytest.mark.parametrize("colour", [True, False])
def test_curves_that_coincide_each_show_their_own_symbol(colour):
    traces = [Trace("", role, RISING) for role in ("data", "belief", "posterior")]
    rows = Plot(Figure(variable="t", traces=traces)).lines(Console(), 80, colour)
    text = "".join(segment.text for row in rows for segment in row)
    assert min(text.count(symbol) for symbol in "ox+") >= 6


def test_no_dot_takes_the_colour_of_another_line():
    red, blue, canvas = Style(color="red"), Style(color="blue"), Canvas(8, 1)
    canvas.line([(x, 0) for x in range(16)], red)
    canvas.line([(x, 3) for x in range(16)], blue)
    [row] = canvas
    assert {(each.text[0], each.style) for each in row if each.text} == {("⣀", red), ("⠉", blue)}
