from fractions import Fraction
from textwrap import dedent, indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.authoring.check.check_card import step_problems
from trainer.deck.catalogue.load import load_deck
from trainer.deck.model.lesson import Lesson, Slider, Step
from trainer.deck.variants.scene import scene, step_cards

DECK = "id: d\nlessons:\n  - id: l\n    title: L\n    steps:\n      - title: T\n"
FLIPS = Step(
    title="T",
    text="<<k / n>>",
    vars={"n": "10", "k": "7"},
    sliders=[Slider(name="n", low="1", high="20"), Slider(name="k", high="n")],
)


@pytest.fixture
def load(write_deck):
    """The step's own first line is line 7."""
    return lambda step: load_deck(write_deck(DECK + indent(dedent(step).strip(), " " * 8)))


def slid(step, *moves):
    [card] = step_cards(Lesson(id="l", title="L", steps=[step]))
    shown = scene(card, step)
    for index, stops in moves:
        shown = scene(card, step, shown.drawn, {index: stops})
    return shown


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(-12, 12)), max_size=6))
def test_sliders_stay_within_bounds_that_depend_on_each_other(moves):
    n, k = 10, 7
    for index, stops in moves:
        n = min(max(n + stops * (index == 0), 1), 20)
        k = min(max(k + stops * (index == 1), 0), n)
    shown = slid(FLIPS, *moves)
    assert [dial.text for dial in shown.dials] == [str(n), str(k)]
    assert (shown.text, shown.dials[1].share) == (str(Fraction(k, n)), k / n)


def test_decimal_steps_are_exact():
    step = Step(title="T", vars={"p": "0.1"}, sliders=[Slider(name="p", high="1", step="0.1")])
    assert slid(step, (0, 1), (0, 1)).dials[0].text == "0.3"


def test_a_slider_moves_through_listed_values_from_the_nearest():
    rates = Slider(name="p", values=["0.001", "0.01", "0.5"], text="<<p | percent>>")
    step = Step(title="T", vars={"p": "0.008"}, sliders=[rates])
    assert [slid(step, (0, by)).dials[0].text for by in (-5, 0, 1)] == ["0.1%", "1%", "50%"]


def test_a_huge_range_costs_nothing():
    step = Step(title="T", vars={"n": "5"}, sliders=[Slider(name="n", high="10^18")])
    assert slid(step, (0, 10)).dials[0].text == "15"


@pytest.mark.parametrize(
    ("step", "line", "words"),
    [
        ("vars: {rate: 1}\nsliders:\n- {name: rat, to: 2}", 9, "Did you mean 'rate'?"),
        ("vars: {n: 1}\nsliders:\n- {name: n}", 9, "either `to` or `values`"),
        ("vars: {n: 1}\nsliders:\n- name: n\n  to: m", 10, "unknown name 'm'"),
        ("vars: {n: 1}\ntext: <<m>>", 8, "unknown name 'm'"),
        ("type: math\nquestion: Q", 6, "'answer' is missing"),
        ("answer: A", 6, "the question is empty"),
    ],
)
def test_a_faulty_lesson_is_set_aside_with_its_line(load, step, line, words):
    deck = load(step)
    [problem] = deck.problems
    assert words in problem.message
    assert (problem.line, deck.lessons) == (line, [])


@pytest.mark.parametrize(
    ("slider", "line", "words"),
    [
        ("{name: n, to: 9}", 8, "n at its lowest"),
        ("{name: n, from: 9, to: 1}", 10, "`to` is below `from`"),
        ("{name: n, to: 9, step: 0}", 10, "not above 0"),
        ("{name: n, values: [2, 1]}", 10, "do not rise"),
        ("{name: n, from: 1, to: pi}", 10, "not a whole number"),
    ],
)
def test_checking_tries_the_ends_of_the_sliders(load, slider, line, words):
    [lesson] = load(f"vars: {{n: 5}}\ntext: <<1 / n>>\nsliders:\n- {slider}").lessons
    [problem] = step_problems(lesson)
    assert words in problem.message
    assert problem.line == line
