"""Properties over random expressions, relations and strings. The oracles do not use the marker."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from hypothesis import assume, given
from hypothesis import strategies as st

from trainer import compare
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.printing import text_of

STATUSES = {"correct", "partial", "incorrect", "blank", "invalid", "review"}
TYPED = r"""x y e i 0 1 2 10 0.5 1e3 , ; . ( ) [ ] { } | + - * / ^ ! % ± = < >= ≈ ~ : _ ° θ π ² ½
√ ∞ sin log ln exp abs floor gamma max C N Beta and or not in union \frac \sqrt \left \right \{ \}
\text \bar \\ & $ ' " """

# Each is defined for every real x and y, so that any perturbation of it is a real difference.
expressions = st.recursive(
    st.sampled_from(["x", "y", "2", "7", "0.25", "pi", "(-3)", "(1/3)"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
        st.builds("({}/(1 + {}^2))".format, inner, inner),
        st.builds("({}^{})".format, inner, st.sampled_from("23")),
        st.builds("{}({})".format, st.sampled_from(["sin", "cos", "abs", "atan", "cbrt"]), inner),
        st.builds("{}(1 + {}^2)".format, st.sampled_from(["sqrt", "log"]), inner),
    ),
    max_leaves=6,
)
REWRITES = [
    "{0}*({1} + 1) - {0}*{1}",
    "({0} + {1})^2/4 - ({0} - {1})^2/4 - {0}*({1} - 1)",
    "{0}*(sin({1})^2 + cos({1})^2)",
    "log(exp(atan({1}))) - atan({1}) + {0}",
    "({0}^3)^(1/3)",
    "sign({0})*sqrt({0}^2)",
]
PERTURBATIONS = ["{} + 10^-30", "{} + x/10^12", "{} + max(0, x - 900)", "{} + abs(y + 70) - y - 70"]


@given(expressions)
def test_printing_and_reading_back_gives_an_equal_expression(text):
    tree, _ = parse(text, Dialect())
    printed = text_of(tree)
    again, doubts = parse(printed, Dialect())
    assert (text_of(again), doubts) == (printed, set())
    assert compare(text, printed).status == "correct"


@given(expressions, expressions, st.sampled_from(REWRITES))
def test_a_rewrite_that_keeps_the_value_is_accepted(key, other, rewrite):
    assert compare(key, rewrite.format(key, other)).status == "correct"


@given(expressions, st.sampled_from(PERTURBATIONS))
def test_a_perturbed_expression_is_rejected(key, perturbation):
    assert compare(key, perturbation.format(key)).status in ("incorrect", "invalid")


roots = st.lists(st.sampled_from([-500, -1, 0, 2, 2, Fraction(2001, 1000)]), min_size=1, max_size=4)
SIGNS = {"=": (0,), "<": (-1,), ">=": (0, 1), "!=": (-1, 1)}


def expanded(roots, sign):
    coefficients = [1]
    for root in roots:
        pairs = zip([0, *coefficients], [*coefficients, 0], strict=True)
        coefficients = [low - root * high for low, high in pairs]
    return " + ".join(f"({c})*x^{power}" for power, c in enumerate(coefficients)) + f" {sign} 0"


def solutions(roots, sign):
    places = [-501, -500, -2, -1, -0.5, 0, 1, 2, 2.0005, Fraction(2001, 1000), 3]
    signs = (0 if x in roots else (-1) ** sum(x < root for root in roots) for x in places)
    return [each in SIGNS[sign] for each in signs]


@given(roots, roots, st.sampled_from(list(SIGNS)), st.booleans())
def test_relations_are_equal_just_when_their_solutions_are(ours, more, sign, related):
    theirs = ours + more[:2] if related else more
    status = compare(expanded(ours, sign), expanded(theirs, sign)).status
    assert status == (
        "correct" if solutions(ours, sign) == solutions(theirs, sign) else "incorrect"
    )


@given(st.fractions(-1000, 1000, max_denominator=10**6), st.integers(2, 11))
def test_the_key_rounded_to_any_figures_is_correct_and_two_units_off_is_not(key, figures):
    assume(key.denominator > 1)
    rounded = Context(figures, ROUND_HALF_UP).divide(key.numerator, key.denominator)
    assume(rounded != 1)
    assert compare(str(key), f"{rounded:e}").status == "correct"
    off = rounded + Decimal(2).scaleb(rounded.as_tuple().exponent)
    assert compare(str(key), f"{off:e}").status == "incorrect"


@given(
    st.sampled_from(["9/13", "x^2", "x = 2", "x < y", "{1, 2}", "[0, 1)", "[[1], [2]]", "N(0, 4)"]),
    st.one_of(
        st.text(), st.lists(st.sampled_from([*TYPED.split(), " "]), max_size=12).map("".join)
    ),
)
def test_no_string_raises_and_the_verdict_never_varies(key, response):
    verdict = compare(key, response)
    assert verdict.status in STATUSES
    assert verdict == compare(key, response)
