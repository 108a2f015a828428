"""Nothing that SymPy proves can be refuted at a point. The oracle is Python's own arithmetic."""

import json
import math
import os
import random
import subprocess
import sys
from fractions import Fraction

import pytest

from trainer import compare
from trainer.maths.equivalence.proofs import proves_same_truth, proves_zero
from trainer.maths.equivalence.solutions import real_solutions
from trainer.maths.equivalence.statements import normal
from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.numeric import Evaluator, approximate
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse

RANGES = {"real": (-6, 6), "positive": (0, 6), "negative": (-6, 0), "(0, 1)": (0, 1)}
# Each is true for some signs of its parts and false for others, or else true for all.
RULES = [
    "sqrt(A**2) - A",
    "sqrt(A**2) - abs(A)",
    "sqrt(A**2*B) - A*sqrt(B)",
    "sqrt(A*B) - sqrt(A)*sqrt(B)",
    "sqrt(A/B) - sqrt(A*B)/B",
    "log(A*B) - log(A) - log(B)",
    "log(A**2)/2 - log(abs(A))",
    "log(A**2)/2 - log(A) + abs(A) - A",
    "abs(A + B) - abs(A) - abs(B)",
    "abs(A*B) - A*abs(B)",
    "max(A, B) - A",
    "max(A, B) + min(A, B) - A - B",
    "sqrt(1 - cos(A)**2) - sin(A)",
    "sin(A + B) - sin(A)*cos(B) - cos(A)*sin(B)",
    "cos(asin(A)) - sqrt(1 - A**2)",
    "asin(sin(A)) - A",
    "exp(B*log(A**2)) - exp(2*B*log(abs(A)))",
]
MOVES = ["A*C < B*C", "A + C < B + C", "A/C < B/C", "A**2 < B**2", "abs(A) < B", "A*C**2 < B*C**2"]


def tree(text):
    return parse(text, Dialect(("x", "y")))[0]


def part(draw, depth=2):
    if depth == 0 or draw.random() < 0.3:
        return draw.choice(["x", "y", "x", "y", "1", "2", "(-3)"])
    shape = draw.choice(["({} + {})", "({} - {})", "({}*{})", "({}/{})", "({}**2)", "exp({})"])
    return shape.format(part(draw, depth - 1), part(draw, depth - 1))


def filled(template, parts):
    return "".join(parts.get(letter, letter) for letter in template)


def values(texts, symbols, draw):
    """At those of many points where floats find all of the texts defined."""
    codes = [compile(text, "test", "eval") for text in texts]
    for _ in range(60):
        point = {name: draw.uniform(*RANGES[domain]) for name, domain in symbols.items()}
        try:
            yield [eval(code, vars(math) | point) for code in codes]  # noqa: S307
        except (ArithmeticError, ValueError):
            continue


def test_no_point_refutes_an_identity_that_is_proved():
    draw, proved = random.Random(13), 0
    for _ in range(200):
        parts = {letter: part(draw) for letter in "AB"}
        text = filled(draw.choice(RULES), parts)
        symbols = {name: draw.choice(list(RANGES)) for name in "xy"}
        if proves_zero(lowered(tree(text)), Evaluator(parse_domains(symbols))):
            proved += 1
            for gap, a, b in values([text, *parts.values()], symbols, draw):
                if max(abs(a), abs(b)) < 5:  # beyond that, floats lose too many digits
                    assert abs(gap) < 1e-5, (text, symbols)
    assert 80 < proved < 180


def test_no_point_parts_two_inequalities_that_are_proved_the_same():
    draw, proved = random.Random(14), 0
    for _ in range(120):
        parts = {letter: part(draw, 1) for letter in "ABC"}
        texts = [filled(each, parts) for each in ("A < B", draw.choice(MOVES))]
        symbols = {name: draw.choice(list(RANGES)) for name in "xy"}
        evaluator = Evaluator(parse_domains(symbols))
        if proves_same_truth(*(normal(tree(text)) for text in texts), evaluator, holes=False):
            proved += 1
            for before, after in values(texts, symbols, draw):
                assert before == after, (texts, symbols)
    assert 30 < proved < 110


def test_rational_inequalities_are_the_same_just_if_they_agree_on_a_fine_grid():
    """Every zero and pole is a whole number or a half, so quarters reach every stretch."""
    draw, same = random.Random(15), 0

    def holds(text, x):
        try:
            return eval(text, {"x": x})  # noqa: S307
        except ZeroDivisionError:
            return False

    def inequality():
        factors = ["(x - 1)", "(x - 1)**2", "(2*x + 1)", "(x**2 + 1)", "(abs(x) - 1)", "(1/(1/x))"]
        first, second = draw.choices(factors, k=2)
        return f"{first}{draw.choice('*/')}{second} {draw.choice(['<', '<='])} 0"

    grid = [Fraction(n, 4) for n in range(-8, 9)]
    for _ in range(150):
        key, response = inequality(), inequality()
        agree = all(holds(key, x) == holds(response, x) for x in grid)
        verdict = compare(key, response)
        assert (verdict.status == "correct", verdict.proved) == (agree, True), (key, response)
        same += agree
    assert same > 5


def test_a_long_list_of_alternatives_is_decided_within_the_budget():
    spare = " or ".join(f"x = {n}" for n in range(2, 60))
    assert compare("x^3 > 2", f"{spare} or x > cbrt(2)").status == "correct"


@pytest.mark.parametrize(
    ("key", "response", "status", "proved"),
    [
        ("9/13", "18/26", "correct", True),
        ("(x + 1)^2", "x^2 + 1", "incorrect", True),
        ("(x - a)^6000", "(a - x)^6000", "correct", True),
        ("ln(sec(x) + tan(x))", "ln((1 + sin x)/(1 - sin x))/2", "correct", True),
        ("f(x^2 - 1)", "f((x - 1)(x + 1))", "correct", True),
        ("x^2 + y^2 = 25", "y = ±sqrt(25 - x^2)", "correct", True),
        ("pi/4", "4atan(1/5) - atan(1/239)", "correct", False),
        ("sin(x) = 0", "cos^2 x = 1", "correct", False),
        ("x > 0", "x > sin(x)", "review", False),
    ],
)
def test_a_verdict_says_whether_it_is_proved(key, response, status, proved):
    verdict = compare(key, response)
    assert (verdict.status, verdict.proved) == (status, proved)


@pytest.mark.parametrize(
    ("equation", "wanted"),
    [
        ("3x + 1 = 7", [2]),
        ("sqrt(x + 6) = x", [3]),
        ("x^3 - 3x + 1 = 0", [2 * math.cos(n * math.pi / 9) for n in (8, 4, 2)]),
        ("4^x - 5*2^x + 4 = 0", [0, 2]),
        ("2^x = 3^(x - 1)", [math.log(3) / math.log(1.5)]),
        ("ln(x) + ln(x - 3) = ln(4)", [4]),
        ("x^2 = -1", []),
    ],
)
def test_every_real_solution_is_listed_in_order(equation, wanted):
    found = real_solutions(tree(equation), "x", Evaluator({}))
    assert [float(approximate(each)) for each in found] == pytest.approx(wanted)


@pytest.mark.parametrize(
    "equation", ["sin(x) = 0", "abs(x) = x", "x = cos(x)", "2.917 ln(x) + 0.5833 ln(1 - x) = 0"]
)
def test_solutions_that_are_endless_or_have_no_formula_are_not_listed(equation):
    with pytest.raises(UndecidedError):
        real_solutions(tree(equation), "x", Evaluator({}))


def test_a_verdict_does_not_depend_on_the_order_of_sets():
    pairs = [("ln(tan(x/2))", "-ln(csc x + cot x)"), ("x^2 + y^2 = 1", "y = sqrt(1 - x^2)")]
    script = (
        "import json, sys; from trainer import compare;"
        "print([compare(*pair) for pair in json.loads(sys.argv[1])])"
    )
    command = [sys.executable, "-c", script, json.dumps(pairs)]
    printed = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    }
    assert len(printed) == 1
