import math
import pickle
from textwrap import dedent, indent

import pytest

from trainer.deck.catalogue.load import load_deck
from trainer.deck.problem import DeckError
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.generator import Generator

DECK = """\
id: d
cards:
  - id: c
    vars: {n: 10, k: 7, word: '"ill"'}
    question: Q
    answer: A
    picture:
"""


@pytest.fixture
def load(write_deck):
    """The picture's first line is line 8."""
    return lambda picture: load_deck(write_deck(DECK + indent(dedent(picture).strip(), " " * 6)))


@pytest.fixture
def drawn(load):
    def draw(picture, **given):
        deck = load(picture)
        assert deck.problems == []
        return figure(Generator(deck.cards[0]).draw(0, given))

    return draw


def peak(shown, index=0):
    heights, (low, high) = shown.traces[index].heights, shown.span
    top = heights.index(max(filter(math.isfinite, heights)))
    return low + (high - low) * top / (len(heights) - 1)


def test_a_curve_follows_the_cards_variables(drawn):
    shown = drawn("curves: [{formula: x^k (1 - x)^(n - k), label: <<k>> heads}]", n="8", k="2")
    assert peak(shown) == 0.25
    assert shown.heights == pytest.approx((0, 0.25**2 * 0.75**6))
    assert shown.traces[0].label == "2 heads"


@pytest.mark.parametrize(
    ("formula", "high", "mode"),
    [("x^3000 (1 - x)^1000", 1, 0.75), ("x^600 exp(-10 x)", 120, 60), ("-(x - 1)^2 - 5", 4, 1)],
)
def test_equal_height_scales_curves_of_any_size(drawn, formula, high, mode):
    shown = drawn(f"equal_height: true\nto: {high}\ncurves: [{{formula: {formula}}}]")
    assert shown.heights == (0, 1)
    assert peak(shown) == pytest.approx(mode)


def test_a_curve_has_a_gap_where_it_is_undefined(drawn):
    heights = drawn("from: -1\ncurves: [{formula: log(x)}]").traces[0].heights
    assert math.isnan(heights[0])
    assert heights[-1] == 0


@pytest.mark.parametrize(("at", "slope"), [(0.5, 10), (9 / 13, 0)])
def test_a_tangent_has_the_derivatives_slope(drawn, at, slope):
    shown = drawn(f"curves: [{{formula: 9 log(x) + 4 log(1 - x), tangent: {at}}}]")
    height = 9 * math.log(at) + 4 * math.log(1 - at)
    assert shown.traces[0].tangent == pytest.approx((at, height, slope), abs=1e-6)


def test_amounts_are_written_for_people(drawn):
    shown = drawn("""
        bars: [{value: -k / 3}, {value: k / n, text: <<k / n | percent>>}]
        people: [{value: 1000 n, label: <<word>>}]
        table: [[a, b], [<<n>>, $<<k / n>>$]]
    """)
    assert [bar.text for bar in shown.bars] == ["−2.33", "70%"]
    assert (shown.people[0].text, shown.people[0].label) == ("10,000", "ill")
    assert shown.table[1] == ["10", r"$\frac{7}{10}$"]


def test_a_figure_crosses_to_another_process_without_sympy_or_numpy(drawn):
    shown = drawn("curves: [{formula: sin(x), tangent: 1/2}]\nmarkers: [{at: sqrt(2)}]")
    assert b"sympy" not in pickle.dumps(shown)
    assert b"numpy" not in pickle.dumps(shown)


@pytest.mark.parametrize(
    ("picture", "line", "words"),
    [
        ("curves:\n- formula: x\n- formula: x^kk", 10, "Did you mean 'k'?"),
        ("bars:\n- value: 1\n  label: <<kk>>", 10, "unknown name 'kk'"),
        ("caption: nothing", 7, "nothing to draw"),
        ("table:\n- [a, b]\n- [1, 2, 3]", 10, "not as long as the heading"),
        ("markers: [{at: 0}]\nresponse: other", 9, "no question has the id 'other'"),
        ("curves:\n" + "- formula: x\n" * 9, 8, "more than 8"),
        ("variable: k\ncurves: [{formula: k}]", 4, "same name"),
    ],
)
def test_loading_reports_a_faulty_picture_with_its_line(load, picture, line, words):
    [problem] = load(picture).problems
    assert words in problem.message
    assert problem.line == line


@pytest.mark.parametrize(
    ("picture", "line", "words"),
    [
        ("markers: [{at: 0}]\nto: k - 7", 9, "cannot run from 0 to 0"),
        ("markers:\n- at: word", 9, "not a number"),
        ("bars:\n- value: 10^400", 9, "not a number"),
        ("bars:\n- value: 1 / (k - 7)", 9, "zero"),
        ("people: [{value: k - n}]", 8, "below zero"),
        ("curves:\n- formula: log(-1 - x)", 9, "no real value"),
        ("curves:\n- formula: log(x)\n  tangent: -1", 10, "no tangent"),
        ("curves:\n- formula: word", 9, "picture"),
        ("curves:\n- formula: '[x, 2]'", 9, "picture"),
    ],
)
def test_drawing_reports_a_faulty_value_with_its_line(drawn, picture, line, words):
    with pytest.raises(DeckError, match=words) as raised:
        drawn(picture)
    assert raised.value.problems[0].line == line
