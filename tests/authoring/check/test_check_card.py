"""One card at a time. Its keys start on line 4."""

import re
import sys
from itertools import count, product

import pytest
from msgspec.structs import replace

from trainer.authoring import time_limits
from trainer.authoring.check.float_filter import plainly_differ
from trainer.authoring.check.sampling import sample
from trainer.marking.typed_maths import mark_maths
from trainer.maths.evaluate.convert import exact_text

SUM = "type: math\nvars: {n: 'randint(1, 40)'}\nquestion: <<n>>\n"  # the next line is 7


def test_a_small_space_is_tried_whole(generator_of):
    generator = generator_of("""
            type: math
            vars: {n: 'randint(1, 12)', k: 'randint(1, n)', s: 'choice(-1, 1)'}
            require: [n != k]
            question: Q
            answer: n
        """)
    found = sample(generator, time_limits.Allowance(generator.card))
    drawn = sorted(
        (each.values["n"], each.values["k"], each.values["s"]) for each in found.variants
    )
    assert drawn == [(n, k, s) for n, k, s in product(range(1, 13), range(1, 13), (-1, 1)) if k < n]
    assert (found.whole, found.unmet.total()) == (True, 24)


@pytest.mark.parametrize("bad", [1, 437, 900])
def test_the_one_variant_that_divides_by_zero_is_named(problems, bad):
    [found] = problems(SUM.replace("40", "900") + f"answer: 1 / (n - {bad})")
    assert found.startswith("7: ") and "zero" in found and f"when n = {bad}" in found


def test_a_fault_at_the_end_of_a_wide_range_is_found(problems):
    [found] = problems(SUM.replace("40", "1000000") + "answer: 1 / (n - 1000000)")
    assert "n = 1000000" in found


def test_a_fault_is_reported_once_at_its_own_line_and_hides_no_other(problems):
    first, second = problems("""
        type: math
        vars:
          n: randint(1, 40)
          r: 1 / (n - 3)
        question: <<n>> and <<r>>
        answer: r
        solution: <<1 / (n - 5)>>
    """)
    assert first.startswith("7: ") and "n = 3" in first
    assert second.startswith("10: ") and "n = 5" in second


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("answer: n\nrequire: [n > 40]", "8: `require` of d/c is never met in 40 draws."),
        ("answer: n\nrequire: [n < 4]", "5: warning: d/c has only 3 distinct variants"),
        ("answer: n\nmistakes: [{id: m, answer: 2n/2}]", "8: mistake 'm' of d/c always equals"),
        ("answer: n\nmistakes: [{id: m, answer: 1/(n-n)}]", "zero in mistake 1"),
        (
            "answer: n\nmistakes: [{id: m, answer: 'min(n, 10)'}]",
            "warning: mistake 'm' of d/c cannot be told from the key in 10 of 40 variants (25.0%)",
        ),
        ("answer: 1/3\nmistakes: [{id: m, answer: 1/3 + 1/(1000 n)}]", "in 40 of 40 variants"),
        ("answer: n\ntolerance: 2\nmistakes: [{id: m, answer: n + 1}]", "always equals"),
        (
            "answer: n x\nsymbols: {x: real}\nup_to: factor\nmistakes: [{id: m, answer: 2 x}]",
            "10: mistake 'm' of d/c always equals",
        ),
        ("answer: x^2 - n^2\nsymbols: {x: real}\nform: factored", "7: the marker does not accept"),
        ("answer: y = n x\nsymbols: [x, y]", "7: warning: the key of d/c is an equation"),
        ("answer: n\nexamples: [{given: {n: 2}, answer: 3}]", "8: this example of d/c expects 3"),
        ("answer: n\nexamples: [{given: {m: 2}, answer: 3}]", "8: d/c has no variable 'm'"),
        ("answer: n\nassert: [n^2 = n]", "8: n^2 = n does not hold"),
        ("answer: n\nsymbols: {x: real}\nassert: ['diff(x^n, x) = x^n']", "does not hold"),
        ("answer: n\nsolution: $\\fract{<<n>>}{2}$", "8: warning: unknown"),
        ("answer: n\npicture: {bars: [{value: 1/(n-7)}]}", "n = 7"),
        ("answer: n\nmistakes: [{id: m, answer: -n, feedback: <<1/(n-9)>>}]", "n = 9"),
    ],
)
def test_a_fault_of_a_generator_is_found(problems, rest, expected):
    [found] = problems(SUM + rest)
    assert expected in found


@pytest.mark.parametrize(
    "rest",
    [
        "answer: 1 / (n - 3)\nrequire: [n != 3]",
        "answer: n\nmistakes: [{id: m, answer: -1/(n-1)}]",
        "answer: 100 n\nmistakes: [{id: m, answer: 100 n - 1}]",
        "answer: n / 7\nform: decimal",
        "answer: x = n\nsymbols: {x: real}\nform: solved",
        "answer: x = n\nsymbols: {x: real}",
        "answer: n\nsymbols: {x: real}\nassert: ['diff((x + n)^2, x) = 2x + 2n', n > 0]",
        "answer: n / 3\nexamples: [{given: {n: 200}, answer: 66.7}]",
        "answer: factor(x^2 - n^2)\nsymbols: {x: real}\nform: factored",
    ],
)
def test_a_sound_generator_raises_no_alarm(problems, rest):
    assert problems(SUM + rest) == []


@pytest.mark.parametrize(("most", "severity"), [(15, "warning: "), (1, "")])
def test_a_rare_requirement_is_an_error_once_a_seed_could_fail(problems, most, severity):
    found = problems(SUM.replace("40", "1000") + f"answer: n\nrequire: [n > 0, n <= {most}]")
    assert f"8: {severity}`require` of d/c is rarely met, in {most} of 1,000 draws." in found[-1]


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("question: Q\nanswer: c\nchoices: [a, b]", "6: 'c' is not one of the choices"),
        ("question: Q\nanswer: a\nchoices: [a, b, a]", "7: duplicate choice 'a'"),
        (
            "question: Q\nanswer: a\nchoices: [a, b]\nmistakes: [{id: m, answer: zed}]",
            "8: 'zed' is not one of the choices",
        ),
        (
            "vars: {n: 'randint(1, 40)'}\nquestion: Q\nanswer: <<n>>\nchoices: [<<n>>, <<n^2>>]",
            "8: duplicate choice '1' in the choices of d/c, when n = 1.",
        ),
    ],
)
def test_a_fault_of_a_choice_card_is_found(problems, card, expected):
    [found] = problems(f"type: choice\n{card}")
    assert found.startswith(expected)


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (SUM.replace("}", ", m: 2n}") + "answer: n", "5: warning: variable 'm' of d/c is unused"),
        (SUM.replace("math", "flash") + "answer: 2 n", "Add `type: math`"),
        ("type: math\nquestion: Double <<n>>\nanswer: 2", "5: warning: <<n>> is shown as typed"),
    ],
)
def test_what_looks_like_an_oversight_is_a_warning(problems, card, expected):
    [found] = problems(card)
    assert expected in found


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time.")
def test_an_endless_formula_is_stopped_at_its_line(problems, monkeypatch):
    monkeypatch.setattr(time_limits, "LIMIT", 0.6)
    [found] = problems("""
        type: math
        symbols: {x: real}
        vars:
          area: integrate(sin(x)^7 exp(x^3) log(x)^5 / (1 + x^9 + tan(x)), x)
        question: Q
        answer: area
    """)
    assert found.startswith("7: this takes more than")


WIDE = "type: math\nvars: {a: 'randint(1, 300)', b: 'randint(1, 300)'}\nquestion: <<a>> <<b>>\n"


@pytest.mark.parametrize("total", range(250, 350, 20))
@pytest.mark.parametrize(
    "rest",
    [
        "answer: 1 / (a + b - {})",
        "answer: a\nsolution: <<log(abs(a + b - {}))>>",
        "answer: a\npicture: {{curves: [{{formula: x / (a + b - {})}}]}}",
    ],
)
def test_a_fault_on_one_seed_in_a_few_hundred_is_found(problems, rest, total):
    [found] = problems(WIDE + rest.format(total))
    a, b = re.search(r"when a = (\d+), b = (\d+)", found).groups()
    assert int(a) + int(b) == total


def test_a_rare_fault_in_an_expression_is_found_unless_it_is_ruled_out(problems):
    card = WIDE + "symbols: [x]\nanswer: x / (a + b - 290)"
    assert "division by zero" in problems(card)[0]
    assert problems(card + "\nrequire: [a + b != 290]") == []


def test_the_report_does_not_depend_on_how_fast_the_machine_is(problems, monkeypatch):
    card = WIDE + "answer: a\nmistakes: [{id: m, answer: 'max(a, 30)'}]"
    [quick] = problems(card)
    clock = count(step=0.2)
    monkeypatch.setattr(time_limits.time, "process_time", lambda: next(clock))
    assert problems(card) == [quick]
    assert "271 of 300 variants" in quick


def test_running_out_of_time_is_said(problems, monkeypatch):
    monkeypatch.setattr(time_limits, "CARD_LIMIT", -1)
    [found] = problems(WIDE + "answer: a\nmistakes: [{id: m, answer: b}]")
    assert "warning" in found and "not all were tried" in found


@pytest.mark.parametrize("up_to", [None, "factor", "constant"])
def test_the_quick_look_never_overrules_the_marker(generator_of, up_to):
    generator = generator_of("type: math\nsymbols: {x: positive}\nquestion: Q\nanswer: x")
    variant, part = generator.draw(), replace(generator.card, up_to=up_to)
    sources = ["x", "3x", "x + 2", "(x + 1)^2", "x^2 + 2x + 1", "x^2 + 2x", "log(2x)", "log(x)"]
    sources += ["sin(x)^2 + cos(x)^2", "1", "2", "(x + 1)^2 - x^2 - 2x - 1", "0", "x^40 / 10^30"]
    values = [variant.evaluate(source) for source in sources]
    differing = [(a, b) for a, b in product(values, values) if plainly_differ(a, b, part)]
    assert len(differing) > 60
    assert [(a, b) for a, b in differing if mark_maths(b, exact_text(a), part).score == 1] == []


def test_a_key_that_cannot_be_written_in_its_form_is_a_problem_on_its_line(problems):
    [problem] = problems("type: math\nform: decimal\nquestion: q\nanswer: 3 exp(i pi/3)")
    assert problem.startswith("7: ")
