import numpy as np
import pytest
from rich.console import Console

from trainer.deck.problem import DeckError
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.figure import Figure
from trainer.display.html.drawing import drawing
from trainer.display.plots.plot import Plot

XS = [1, 2, 2, 3, 4, 4.5, 5, 6, 7, 20]


@pytest.fixture
def drawn(generator_of):
    def draw(picture):
        card = f"vars: {{xs: '{XS}'}}\nquestion: q\nanswer: a\npicture: {picture}"
        return figure(generator_of(card).draw(0))

    return draw


def printed(shown, width=80, height=14):
    rows = Plot(shown, height).lines(Console(), width, colour=True)
    return ["".join(segment.text for segment in row) for row in rows]


def test_a_histogram_counts_each_bin_with_its_lower_end(drawn):
    [shapes] = drawn("{histogram: {values: xs, width: 2}}").shapes
    counts, edges = np.histogram(XS, np.arange(0, 24, 2))
    expected = [(low, count) for low, count in zip(edges, counts, strict=False) if count]
    assert [(corner[0], opposite[1]) for corner, opposite in shapes.boxes] == expected


def test_a_box_plot_has_its_quartiles_whiskers_and_outliers(drawn):
    [shapes] = drawn("{boxes: {values: xs}}").shapes
    (low, _), (median, _), _, (high, _) = (corner for box in shapes.boxes for corner in box)
    assert [low, median, high] == list(np.quantile(XS, [0.25, 0.5, 0.75]))
    assert [end[0] for line in shapes.lines for end in line] == [1, low, high, 7]
    assert [x for x, _ in shapes.points] == [20]


def test_the_axes_fit_the_data_unless_they_are_given(drawn):
    shown = drawn("{scatter: {x: xs, y: 'each(-x, x, xs)'}, from: 0}")
    assert shown.span[0] == 0 and 20 < shown.span[1] < 22
    assert -22 < shown.heights[0] < -20 and -1 < shown.heights[1] < 1


def test_the_terminal_and_the_page_show_every_point_and_the_names_of_the_axes(drawn):
    shown = drawn("{scatter: {x: xs, y: xs}, x_label: Hours, y_label: '<b>Score'}")
    text, page = "\n".join(printed(shown)), drawing(shown)
    assert (text.count("•"), page.count("<circle")) == (len(set(XS)), len(XS))
    assert "Hours" in text and "<b>Score" in text and "&lt;b&gt;Score" in page


@pytest.mark.parametrize("width", [1, 12, 40, 80, 120])
def test_panels_stay_within_the_width(drawn, width):
    kinds = ["scatter: {x: xs, y: xs}", "histogram: {values: xs}", "boxes: {values: xs, label: 山}"]
    panels = {f"P{index}": drawn(f"{{{kind}}}") for index, kind in enumerate(kinds)}
    rows = printed(Figure(panels=panels), width, 9)
    assert max(map(len, rows)) <= width
    assert width < 80 or (rows[0].split(), len(rows)) == (["P0", "P1", "P2"], 9)


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("{scatter: {x: xs, y: '[1, 2]'}}", "`x` has 10 values and `y` has 2"),
        ("{histogram: {values: xs, width: 0.001}}", "at most 60 bins"),
        ("{histogram: {values: '[]'}}", "not a list of numbers"),
        ("{boxes: {values: '[\"a\", 1]'}}", "not a list of numbers"),
        ("{boxes: {values: 3}}", "two values"),
    ],
)
def test_data_that_cannot_be_drawn_is_an_error(drawn, picture, message):
    with pytest.raises(DeckError, match=message):
        drawn(picture)
