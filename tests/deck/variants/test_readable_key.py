import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from trainer.deck.model.card import Card
from trainer.deck.variants.face import face
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.readable_key import readable_key
from trainer.marking.mark import mark

CARD = Card(id="c", type="math", question="Find it.", name="d/c", file="", line=1, place=())
T = "quantile(StudentT(9), 0.975)"


def variant_of(answer, **keys):
    return Generator(replace(CARD, answer=answer, **keys)).draw(0)


@pytest.mark.parametrize(
    ("answer", "keys", "shown"),
    [
        ("12", {}, "12"),
        ("7/10", {}, "7/10 = 0.7"),
        ("9/13", {}, "9/13 ≈ 0.692"),
        ("9/13", {"stated_digits": 5}, "9/13 ≈ 0.69231"),
        ("2 sqrt(2)", {}, "2*sqrt(2) ≈ 2.83"),
        ("sqrt(492995)/860", {}, "≈ 0.816"),
        ("1 - Phi(1.5)", {}, "≈ 0.0668"),
        ("1 - Phi(3/2)", {}, "≈ 0.0668"),
        ("1 - Phi(10)", {}, "≈ 7.62e-24"),
        ("0.997^8", {"tolerance": "0.0002"}, "≈ 0.9763"),
        ("0.992 * 0.03", {}, "0.02976"),
        ("93/3125", {"question": "Of 0.992, take 3%."}, "0.02976"),
        ("0.2/0.7", {}, "≈ 0.286 (exactly 2/7)"),
        ("0.2/0.7", {"form": "exact"}, "2/7 ≈ 0.286"),
        ("1 - 1/30001", {}, "≈ 0.99997"),
        ("100/7", {"places": 3}, "≈ 14.286 (exactly 100/7)"),
        ("1/2", {"places": 2}, "0.50"),
        ("9.81", {"unit": "m/s^2"}, "9.81 m/s²"),
        ("6.02e23", {}, "6.02e23"),
        ("1.6e-19", {}, "1.6e-19"),
        ("2^40", {}, "1099511627776"),
        (T, {}, "≈ 2.26"),
        ("1/3", {"satisfies": "3 response = 1"}, "1/3"),
        ("1234567.25", {}, "1234567.25"),
        ("exp(500)", {}, "exp(500) ≈ 1.40e217"),
        ("quantile(N(0, 1), Phi(2))", {}, "2"),
        ("1 - Phi(30)", {}, "≈ 4.91e-198"),
        (f"(5 - {T}, 5 + {T})", {}, "≈ (2.74, 7.26)"),
        ("{1/2, 3}", {}, "{1/2, 3}"),
        ("x = 1/3", {"symbols": {"x": "real"}}, "x = 1/3 (about x = 0.333)"),
        ("x/3 + 1/2", {"symbols": {"x": "real"}}, "x/3 + 1/2"),
        ("0.25 x + 1.5", {"symbols": {"x": "real"}}, "0.25*x + 1.5"),
        ("x/3 - 22/7", {"symbols": {"x": "real"}, "tolerance": "1%"}, "≈ 0.333*x - 3.14"),
        ("3 exp(i pi/3)", {"tolerance": "0.01"}, "≈ 1.5 + 2.60*i (exactly 3*exp(i*pi/3))"),
        ("(-inf, 1/3]", {}, "(-inf, 1/3] ≈ (-inf, 0.333]"),
    ],
)
def test_a_key_is_shown_as_people_would_write_it(answer, keys, shown):
    variant = variant_of(answer, **keys)
    assert readable_key(variant, variant.card).plain == shown


def test_a_face_has_the_readable_key_and_the_exact_one():
    [prompt] = face(variant_of("1 - Phi(1.5)")).prompts
    assert (prompt.answer, "erf" in prompt.expected) == (r"$\approx 0.0668$", True)


def test_a_value_with_no_closed_form_is_a_decimal_everywhere():
    variant = variant_of(T, vars={"t": T})
    assert variant.expected(variant.card) == variant.all_values()["t"] == "2.26215716279821"
    assert variant.fill("$<<t>>$ or <<t | decimal 6>>") == "$2.262$ or 2.262157"
    assert mark(variant, "2.26215716279821").status == mark(variant, "2.26").status == "correct"
    assert mark(variant, "2.23").status == "incorrect"


def test_the_decimal_cannot_be_taken_for_a_listed_mistake(generator_of):
    card = "type: math\nquestion: q\nanswer: 1/3\nmistakes: [{id: m, answer: 0.3331}]"
    variant = generator_of(card).draw(0)
    assert readable_key(variant, variant.card).plain == "1/3 ≈ 0.3333"


@settings(max_examples=150)
@given(
    st.sampled_from(["{}/{}", "sqrt({})/{}", "1 - {}/{}/10^6", "-{}*exp(1/{})"]),
    st.integers(1, 10**5),
    st.integers(1, 10**4),
    st.integers(-12, 12),
    st.integers(1, 8),
    st.sampled_from([None, "0.00002", "0.01%"]),
)
def test_the_card_accepts_the_decimal_that_is_shown(shape, top, bottom, power, digits, tolerance):
    if tolerance == "0.00002":
        power = min(power, 0)
    answer = f"({shape.format(top, bottom)}) * 10^({power})"
    variant = variant_of(answer, stated_digits=digits, tolerance=tolerance)
    shown = readable_key(variant, variant.card).plain.partition(" (")[0]
    assert mark(variant, re.split("[=≈] ", shown)[-1]).status == "correct"
