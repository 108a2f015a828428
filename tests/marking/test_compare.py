import subprocess
import sys
from fractions import Fraction

import pytest

from trainer import compare
from trainer.marking.judge import KeyedMistake
from trainer.marking.reading.wanted import Wanted, wanted_by
from trainer.marking.typed_maths import mark_maths, read_back, response_value
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import Compound
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rules import Rules

MODE = Fraction(9, 13)
TOO_MUCH = [
    "9^9^9^9",
    "9^9^9",
    "2^2^2^2^2^2",
    "0.5^10^30",
    "10^-10^10",
    "1e999999999",
    "10^1000000",
    "(10^4000)^4000",
    "1000000000!",
    "((9!)!)!",
    "gamma(10^20)",
    "binomial(10^12, 10^11)",
    "exp(exp(exp(100)))",
    "sin(9^9^9)",
    "floor(e^100000)",
    "round(1/3, 10^9)",
    "x + 9^9^9^9",
    "x^9^9^9",
    "(9^9^9^9, 1)",
    "1" * 5000,
    "(" * 60 + "1" + ")" * 60,
    "sqrt " * 60 + "2",
    "2" + "^2" * 60,
    "1" + "%" * 60,
    "not " * 60 + "x",
    "1" + ":1" * 60,
]


@pytest.mark.parametrize("response", TOO_MUCH, ids=lambda text: text[:20])
@pytest.mark.parametrize("key", ["1", "x"])
def test_what_is_over_a_limit_is_invalid(key, response):
    assert compare(key, response).status == "invalid"


def test_a_long_sum_and_a_large_exact_number_are_within_the_limits():
    assert compare("900", "+".join("1" * 900)).status == "correct"
    assert compare("1000", "1000!/999!").status == "correct"
    assert compare("0.368", "(1 - 1/10^6)^(10^6)", tolerance="1%").status == "correct"


@pytest.mark.parametrize("response", ["tan(" * 40 + "x" + ")" * 40, "x + e^(-10^6 - x^2)"])
def test_what_cannot_be_decided_is_left_for_review(response):
    verdict = compare("x", response)
    assert (verdict.status, verdict.score) == ("review", None)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ("(1 + 2", "a bracket is never closed after '(1 + 2'. Add )"),
        ("2 + * 3", "a value is missing after '2 +'"),
        ("2 3", "Put a sign such as * between them"),
        ("2 # 3", "'#' has no meaning after '2'"),
        ("9/13 =", "a value is missing after '9/13 ='"),
        ("120 ways", "'ways' is not maths"),
        (r"\int x", r"the command \int is not known"),
        ("2\x1b[0m", "U+001B"),
        ("solve(x - 1, x)", "for writing decks"),
    ],
)
def test_unreadable_text_is_told_where_and_how_to_mend_it(response, message):
    verdict = compare("1", response)
    assert (verdict.status, verdict.score) == ("invalid", 0)
    assert message in verdict.feedback


def test_an_ambiguous_response_gives_both_readings_whatever_its_status():
    assert compare("x/2", "1/2x").readings == ("1/2*x", "1/(2*x)")
    wrong = compare("7", "1,234")
    assert (wrong.status, wrong.readings) == ("incorrect", ("1234", "1.234"))
    assert compare("9/13", "0,692").readings == ()


@pytest.mark.parametrize(
    "response", ["1,234", "0.1(6)", "6.9 x 10-7", "9/13(0.692)", "0.69 (0.692)", "1/2pi"]
)
def test_each_reading_that_is_offered_has_one_meaning_when_typed_back(response):
    readings = compare("7", response).readings
    assert len(readings) > 1
    for reading in readings:
        again = compare("7", reading)
        assert (again.read_as, again.readings) == (reading, ())


def test_a_matrix_may_be_copied_from_cells():
    assert compare("[[1, 2], [3, 4]]", "1\t2\r\n3\t4\r\n").status == "correct"
    assert compare("[[1, 2], [3, 4]]", "1\t3\r\n2\t4\r\n").status == "incorrect"


def test_a_verdict_says_how_the_response_was_read_and_where_it_lies():
    verdict = compare("9/13", "θ ≈ 69,2 %")
    assert (verdict.score, verdict.read_as, verdict.value) == (1, "69.2%", 0.692)


@pytest.mark.parametrize(
    ("answer", "options", "message"),
    [
        ("1 +", {}, "the key cannot be read"),
        ("1/0", {}, "the key has no value"),
        ("1", {"tolerence": 1}, "Did you mean 'tolerance'?"),
        ("1", {"tolerance": "-1"}, "is not a tolerance"),
        ("1", {"form": "neat"}, "form"),
        ("x", {"symbols": {"x": "postive"}}, "Did you mean 'positive'?"),
        ("x", {"symbols": {"x": "(1, 0)"}}, "is not a domain"),
        ("x", {"kind": "matrix"}, "the key is an expression"),
        ("x^2", {"up_to": "constant", "variable": "t"}, "the key has no symbol 't'"),
    ],
)
def test_a_fault_in_the_key_or_options_is_the_authors(answer, options, message):
    with pytest.raises(FormulaError) as raised:
        compare(answer, "1", **options)
    assert message in str(raised.value)


@pytest.mark.parametrize("key", ["ill", True])
def test_a_key_that_is_not_maths_is_the_authors_fault(key):
    with pytest.raises(FormulaError):
        mark_maths(key, "1", Rules())


def test_mistakes_are_not_worked_out_for_an_exact_response():
    mistakes = iter([KeyedMistake("mle", Fraction(7, 10), str, 0)])
    assert mark_maths(MODE, "18/26", Rules(), mistakes).status == "correct"
    assert next(mistakes).id == "mle"


def test_a_mistake_is_recognised_up_to_the_same_factor_as_the_key():
    slip = {"id": "swapped", "answer": "t^4 (1-t)^9", "feedback": "Tails.", "score": 0.5}
    verdict = compare("t^9 (1-t)^4", "7(1-t)^9 t^4", up_to="factor", mistakes=[slip])
    assert (verdict.status, verdict.score, verdict.feedback) == ("partial", 0.5, "Tails.")


def test_reading_back_does_not_depend_on_the_keys_value():
    for response in ("0.7", "9/13", "1,234", "9/", ""):
        assert read_back(response, wanted_by(tree_of(MODE), Rules())) == read_back(
            response, wanted_by(tree_of(5), Rules())
        )
    assert read_back("6.9 x 10⁻¹", Wanted("number")) == "6.9*10^(-1)"


def test_the_learners_own_value_is_given_only_when_it_has_the_keys_shape():
    beta = Compound("Beta", (10, 5))
    assert response_value(MODE, "θ = 70%", Rules()) == Fraction(7, 10)
    assert response_value(beta, "beta(9, 2+2)", Rules()) == Compound("Beta", (9, 4))
    assert response_value((9, 4), "(7, 3)", Rules()) == (7, 3)
    for response in ("k", "1/0", "1,234", "(1, 2, 3)", "", "9^9^9", "2 or 3"):
        assert response_value(MODE, response, Rules()) is None
        assert response_value((9, 4), response.replace(",234", ""), Rules()) is None


def test_a_rational_answer_loads_neither_sympy_nor_flint():
    script = (
        "import sys; from trainer import compare;"
        "assert compare('9/13', '(7 + 2)/13').score and not compare('9/13', '0.5').score;"
        "assert compare('x = ±2', 'x = 2, -2').score and not compare('x = 2', 'x = 3').score;"
        "assert not {'sympy', 'flint'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_proof_loads_neither_numpy_nor_scipy():
    script = (
        "import sys; from trainer import compare;"
        "assert compare('sqrt(1 - cos^2 x)', '|sin x|').proved;"
        "assert compare('x > 3', '2^x > 8').score;"
        "assert not {'numpy', 'scipy'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("key", ["700", "x = 700 or x = 500"])
def test_any_function_of_irrational_values_within_a_number_gets_a_verdict(key):
    for function in (each for each in FUNCTIONS.values() if each.typed):
        call = f"{function.name}({', '.join(['e', 'pi', 'sqrt(2)'][: function.fewest])})"
        assert compare(key, f"x = log({call})").status != "correct"
