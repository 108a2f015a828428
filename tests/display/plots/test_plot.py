import io
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from trainer.deck.variants.figure import Figure, Labelled, Trace
from trainer.display.plots.axis import Axis
from trainer.display.plots.plot import Plot

CONSOLE = Console(file=io.StringIO())
BRAILLE = re.compile("[\u2801-\u28ff]")
ROLES = st.sampled_from(["data", "belief", "posterior", "other", "muted"])
NUMBERS = st.floats(-1e280, 1e280)


def bump(centre, role="posterior", label="", **more):
    heights = [math.exp(-50 * (i / 100 - centre) ** 2) for i in range(101)]
    return Trace(label, role, heights, **more)


def segments(figure, width=76, height=14, response=None, colour=True):
    return Plot(figure, height, response).lines(CONSOLE, width, colour)


def drawn(*arguments, **options):
    return ["".join(each.text for each in line) for line in segments(*arguments, **options)]


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 1, "0 0.2 0.4 0.6 0.8 1"),
        (-8.31, -8.02, "−8.3 −8.2 −8.1"),
        (-3, 17, "0 5 10 15"),
        (0, 3e-9, "0 1e−9 2e−9 3e−9"),
    ],
)
def test_ticks_are_round(low, high, labels):
    assert " ".join(Axis(low, high, 100).ticks(5).values()) == labels


def test_the_peak_its_marker_and_its_tick_line_up():
    figure = Figure(traces=[bump(0.6)], markers=[Labelled("", "posterior", 0.6)])
    top, *_, axis, numbers = drawn(figure)
    crest = [found.start() for found in BRAILLE.finditer(top)]
    assert axis.index("●") == numbers.index("0.6") + 1
    assert (crest[0] + crest[-1]) / 2 == pytest.approx(axis.index("●"), abs=0.5)


@pytest.mark.parametrize(("response", "pins"), [(0.6, "★●"), (0.701, "●★"), (7, "●▶"), (-1, "◀●")])
def test_the_response_is_marked_on_its_own_side_of_the_peak(response, pins):
    figure = Figure(traces=[bump(0.7)], markers=[Labelled("MAP", "posterior", 0.7)])
    lines = drawn(figure, response=response)
    assert "".join(re.findall("[★●◀▶]", lines[-3])) == pins
    assert f"your answer {response}".replace("-", "−") in lines[-1]


def test_the_legend_goes_under_the_data_if_one_line_holds_it_and_a_row_can_be_spared():
    figure = Figure(traces=[bump(0.9, label="posterior")], equal_height=True)
    tall, short = drawn(figure), drawn(figure, height=8)
    assert "posterior" in tall[-1]
    assert (len(tall), len(tall[0])) == (14, 76)
    assert short[0].index("posterior") > short[-2].index("x")


@pytest.mark.parametrize("height", [8, 14])
def test_the_curves_hold_still_while_the_numbers_in_the_legend_change(height):
    figures = (Figure(traces=[bump(0.5, label=f"MAP {value}")]) for value in ("1", "249/298"))
    first, second = (drawn(figure, height=height) for figure in figures)
    assert first[1:-1] == second[1:-1]


def test_a_curve_under_another_still_shows_its_colour():
    lines = segments(Figure(traces=[bump(0.5, "data"), bump(0.5, "posterior")]))
    colours = {s.style.color.name for line in lines for s in line if BRAILLE.search(s.text)}
    assert colours == {"cyan", "magenta"}


def test_without_colour_each_curve_has_its_own_stroke():
    roles = ["data", "belief", "posterior", "other"]
    figure = Figure(traces=[bump(0.1, role, role) for role in roles])
    legend = drawn(figure, colour=False)[-1]
    assert len({legend[legend.index(role) - 4 :][:3] for role in roles}) == 4


def test_shading_stays_between_its_ends():
    plain, shaded = (drawn(Figure(traces=[bump(0.5, shade=ends)])) for ends in (None, (0.4, 0.6)))
    changed = {
        column
        for before, after in zip(plain, shaded, strict=True)
        for column in range(len(before))
        if before[column] != after[column]
    }
    assert (min(changed), max(changed)) == tuple(plain[-1].index(t) + 1 for t in ("0.4", "0.6"))


def test_a_flat_tangent_is_one_level_line():
    figure = Figure(traces=[bump(0.5, tangent=(0.5, 1, 1e-9))], heights=(0, 2))
    assert any(re.search(r"([⠉⠒⠤⣀])\1{8}●\1{8}", line) for line in drawn(figure))


def test_bars_are_in_proportion_and_the_least_still_shows():
    bars = [Labelled("", "data", value) for value in (4, 1, 1e-9)]
    long, short, least = drawn(Figure(bars=bars))
    assert long.count("█") == 4 * short.count("█") > 40
    assert least.strip() == "▏"


@pytest.mark.parametrize(
    ("people", "symbols", "note"),
    [((4, 496), (4, 496), ""), ((800, 99_200), (4, 496), "for 200."), ((1, 99_999), (1, 500), "")],
)
def test_a_crowd_keeps_its_proportions_and_loses_no_group(people, symbols, note):
    groups = [Labelled("", role, n) for role, n in zip(("posterior", "muted"), people, strict=True)]
    text = "\n".join(drawn(Figure(people=groups)))
    assert (text.count("●") - 1, text.count("·") - 1) == symbols
    assert note in text


def test_labels_are_typeset_and_never_markup_or_control_codes():
    lines = drawn(Figure(table=[[r"$\theta^2$", "E[red]"], ["\x1b[2J", "[/b]"]], caption="[b]x"))
    assert lines[0].split() == ["θ²", "E[red]"]
    assert lines[-1] == "[b]x"
    assert "\x1b" not in "".join(lines)


@given(
    st.lists(st.tuples(ROLES, st.lists(NUMBERS | st.just(math.nan), min_size=2)), max_size=8),
    st.lists(st.builds(Labelled, st.text(max_size=90), ROLES, NUMBERS), max_size=8),
    st.sampled_from([(0, 1), (-1e280, 1e280), (1e-280, 2e-280), (1e6, 1e6 + 0.01)]),
    st.integers(1, 200),
    st.integers(1, 50),
    st.none() | st.floats(),
)
def test_any_figure_fits_any_width(curves, amounts, span, width, height, response):
    figure = Figure(
        span=span,
        heights=span,
        traces=[Trace("曲線", role, heights, (0, 1), (0, 1, 1e280)) for role, heights in curves],
        markers=amounts,
        bars=amounts,
        people=[Labelled(a.label, a.role, abs(a.value) + 1) for a in amounts[:5]],
    )
    assert all(cell_len(line) <= width for line in drawn(figure, width, height, response))
