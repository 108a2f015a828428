import re
import subprocess
import sys
from pathlib import Path

import pytest

from trainer import check_working, compare
from trainer.marking.reading.lines import MAX_LINES
from trainer.marking.typed_maths import mark_maths
from trainer.marking.working import check
from trainer.marking.working.moves.patterns import rewritten
from trainer.marking.working.moves.wrong import WRONG_MOVES
from trainer.marking.working.slips import SLIPS
from trainer.maths.errors import FormulaError
from trainer.maths.formula import compile_formula
from trainer.maths.rules import Rules
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import substituted

MANUAL = Path(__file__).parents[3].joinpath("docs/working.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (.+) \| `(.+)`, then `(.+)` \|$", MANUAL, re.MULTILINE)
EXAMPLES = {name.strip("`"): f"{first}\n{second}" for name, first, second in ROWS}


@pytest.mark.parametrize("move", sorted(EXAMPLES.keys() - SLIPS.keys()))
def test_each_fair_move_in_the_manual_follows(move):
    before = "sqrt(x + 2) = x\n" if move.startswith("Dropping a solution") else ""
    assert check_working(before + EXAMPLES[move])[-1].status == "follows"


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_named_in_its_own_words(slip):
    step = check_working(EXAMPLES[slip])[1]
    assert (step.status, step.mistake) == ("wrong", slip)
    assert step.feedback.startswith(f"Line 2 does not follow: {SLIPS[slip]}. ")


def test_a_wrong_line_is_shown_by_a_value():
    assert check_working("10 - (x - 2) = 5\n10 - x - 2 = 5")[1].feedback == (
        "Line 2 does not follow: the minus sign applies to the whole bracket. "
        "x = 3 fits this line, but not the one before."
    )


def test_a_bare_line_says_which_move_was_assumed():
    steps = check_working("x^3 e^x\n3 ln x + x\n3/x + 1\nx = -3")
    moves = ["By taking logs.", "By differentiating.", "By setting to zero."]
    assert [step.feedback for step in steps[1:]] == moves


def test_dropping_a_constant_from_a_logarithm_needs_saying():
    def status(text):
        return check_working(text)[1].status

    assert status("5x^2\nlog: 2 ln x") == "unchecked"
    assert status("5x^2\nlog: 2 ln x + C") == status("∝ 5x^2\nlog: 2 ln x") == "follows"
    assert status("5x^2\nlog: 2 ln x + ln 7") == "wrong"


@pytest.mark.parametrize(
    ("response", "status", "unfinished", "wrong_lines"),
    [
        ("9/13", "correct", False, 0),
        ("0.5", "incorrect", False, 1),
        ("θ^9 (1-θ)^4", "invalid", True, 0),
        ("p(θ|D) ∝ p(D|θ) p(θ)", "invalid", True, 0),
        ("9(1-θ) = 4θ", "invalid", True, 0),
        ("n = 10", "invalid", True, 0),
        ("P(+) = 0.1 + 0.2", "incorrect", True, 0),
        ("9(1-θ) = 5θ", "incorrect", True, 1),
        ("9(1-θ) = 4θ\n9 = 5θ", "incorrect", True, 1),
        ("9(1-θ) = 4θ\n9 = 5θ\nθ = 9/5", "incorrect", False, 1),
        ("9(1-θ) = 4θ\n9 = 5θ\nθ = 9/13", "review", False, 1),
        ("9/", "invalid", False, 0),
    ],
)
@pytest.mark.parametrize("symbols", [None, {"theta": "(0, 1)"}])
def test_how_working_is_reported(response, status, unfinished, wrong_lines, symbols):
    verdict = compare("9/13", response, subject="theta", symbols=symbols)
    assert (verdict.status, verdict.unfinished) == (status, unfinished)
    assert [step.text for step in verdict.steps] == response.split("\n")
    assert [step.status for step in verdict.steps].count("wrong") == wrong_lines


@pytest.mark.parametrize("line", ["9 - θ = 4θ", "θ(θ - 1) = 0", "θ = 0", "no solution"])
def test_feedback_never_gives_the_key_away(line):
    verdict = compare("9/13", f"9(1-θ) = 4θ\n{line}")
    assert verdict.steps[1].status == "wrong"
    assert "9/13" not in verdict.feedback + verdict.steps[1].feedback


def test_a_right_value_in_the_wrong_form_is_unfinished():
    verdict = compare("2x + 1", "2(x + 3) - 5", form="simplified")
    assert (verdict.status, verdict.unfinished) == ("invalid", True)
    assert "simplify" in verdict.steps[0].feedback


@pytest.mark.parametrize("first", ["sqrt(x + 6) = x\nx + 6 = x^2", "x^2 - x = 6"])
def test_a_solution_that_does_not_fit_is_named_on_the_last_line(first):
    verdict = compare("x = 3", f"{first}\nx = 3 or x = -2", symbols={"x": "positive"})
    assert (verdict.status, verdict.unfinished) == ("incorrect", False)
    assert verdict.steps[-1].mistake == "extra-root"


def test_each_step_is_typeset_as_it_was_read():
    steps = compare("9/13", "9/θ = 4/(1-θ), so θ̂ ≈ 0.69").steps
    assert steps[0].latex == r"\frac{9}{\theta} = \frac{4}{1 - \theta}"
    assert steps[1].latex == r"\hat{\theta} \approx 0.69"


def test_working_past_the_limit_is_refused():
    assert compare("1", "x = 1\n" * MAX_LINES).status == "correct"
    verdict = compare("1", "x = 1\n" * (MAX_LINES + 1))
    assert (verdict.status, verdict.steps) == ("invalid", ())
    assert f"more than {MAX_LINES} lines" in verdict.feedback
    assert [step.status for step in check_working("x = 1\n" * (MAX_LINES + 1))] == ["unchecked"]


def test_check_working_takes_the_marking_keys():
    assert check_working("") == []
    assert check_working("x^2 = 9\nx = 3", symbols={"x": "positive"})[1].status == "follows"
    assert check_working("x^2 = 9\nx = 3", symbols=["x"])[1].mistake == "lost-root"
    with pytest.raises(FormulaError, match="Did you mean 'subject'"):
        check_working("x = 1", subjct="x")


def test_a_cards_key_may_use_an_arbitrary_function():
    symbols = {"E": "function", "X": "real"}
    key = compile_formula("E(X^2) - E(X)^2", (), symbols).evaluate({})
    statuses = [
        mark_maths(key, response, Rules(symbols=symbols)).status
        for response in ("-E[X]^2 + E[X*X]", "0", "E(X^2 - X^2)")
    ]
    assert statuses == ["correct", "incorrect", "incorrect"]


def test_rational_working_does_not_load_sympy():
    script = (
        "import sys; from trainer import compare;"
        "assert compare('9/13', 'θ = 9/13 ≈ 0.69', subject='theta').score;"
        "assert compare('5', 'a = 1/3 + 1/4 = 0.5833\\nm = 2.917/0.5833\\n= 5.00').score;"
        "assert compare('3', '3(x + 4) = 21\\n3x = 9\\nx = 3').score;"
        "assert not compare('63', '9 x 7 = 60').score;"
        "assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("working", "slip"),
    [
        ("v = u + a t\nt = (v + u)/a", "sign"),
        ("F = m a\na = m/F", "reciprocal"),
        ("3x + 6 = 18\nx + 2 = 18", "one-side"),
        ("(x - 5)^2 = 16\nx^2 + 25 = 16", "power-of-sum"),
        ("sqrt(a^2 + b^2)\n= a + b", "power-of-sum"),
        ("x^2 + 9 = 25\nx + 3 = 5", "power-of-sum"),
        ("1/a + 1/b\n= 1/(a + b)", "adding-fractions"),
        ("(2x + 6)/(2y)\n= (x + 6)/y", "cancelled-term"),
    ],
)
def test_slips_are_named_in_several_letters_and_without_solutions(working, slip):
    assert check_working(working)[1].mistake == slip


PATTERNS = [
    (slip.name, rule)
    for slip, rules in WRONG_MOVES.items()
    for rule in rules
    if isinstance(rule, str)
]


@pytest.mark.parametrize(("slip", "rule"), PATTERNS)
def test_each_pattern_rewrites_an_example_of_itself(slip, rule):
    parts = {"a": "p", "b": "q", "c": "r", "d": "s", "x": "u", "y": "v", "m": "7", "n": "11"}
    values = {letter: parse(text, Dialect())[0] for letter, text in parts.items()}
    before, after = (
        substituted(parse(text, Dialect(tuple(parts)))[0], values) for text in rule.split("->")
    )
    assert slip in SLIPS
    assert after in rewritten(before, rule)


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("c (a + b) -> c a + b", "2x(y + 3)", {"(2*x)*y + 3", "(2*x)*3 + y"}),
        ("sqrt(a) + sqrt(b) -> sqrt(a + b)", "sqrt(2) + sqrt(2) + 1", {"sqrt(2 + 2) + 1"}),
        ("ln(a + b) -> ln(a) + ln(b)", "log_2(x + x)", {"log(x, 2) + log(x, 2)"}),
        ("m x = b -> x = b", "6 < 3y", {"6 < y"}),
        ("m n -> m + n", "3y", set()),
    ],
)
def test_a_pattern_matches_in_any_order_and_keeps_the_rest(rule, before, after):
    assert set(map(text_of, rewritten(parse(before, Dialect())[0], rule))) == after


def test_an_unfinished_last_line_keeps_its_own_remark():
    verdict = compare("7/15", "θ^7 (1-θ)^8\n7 ln θ + 8 ln(1-θ)", subject="theta")
    assert (verdict.unfinished, verdict.steps[-1].feedback) == (True, "By taking logs.")


def test_another_letter_is_told_which_one_is_asked_for():
    assert "asks for θ" in compare("9/13", "p = 9/13", subject="theta").feedback


def test_one_more_line_does_not_check_the_earlier_ones_again():
    lines = [f"{n}(x + 2) = {5 * n}" for n in range(20, 1, -1)]
    compare("3", "\n".join(lines[:-1]), subject="x")
    before = check._progress.cache_info().misses
    steps = compare("3", "\n".join(lines), subject="x").steps
    assert {step.status for step in steps[1:]} == {"follows"}
    # The new line, and the one before it, which is no longer the last.
    assert check._progress.cache_info().misses - before == 2


def test_the_search_stops_after_many_lines_that_do_not_follow():
    steps = check_working("\n".join(f"(x - {n})^3 = {n}x + 1" for n in range(1, MAX_LINES + 1)))
    assert steps[1].status == "wrong"
    assert {step.status for step in steps[15:]} == {"unchecked"}


def test_false_arithmetic_is_found_after_the_budget_is_spent():
    hard = [f"(x - {n})^3 = {n}x + 1" for n in range(1, MAX_LINES)]
    assert compare("63", "\n".join([*hard, "P = 9*7 = 60"])).steps[-1].status == "wrong"


def test_the_longest_fair_working_is_checked_to_its_end():
    lines = [f"{n}x^2 + {n}x = {6 * n}" for n in range(MAX_LINES - 1, 0, -1)]
    steps = check_working("\n".join([*lines, "x = 2 or x = -3"]))
    assert {step.status for step in steps[1:]} == {"follows"}
