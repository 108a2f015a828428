import pytest

from trainer import compare
from trainer.authoring.check.check_decks import check
from trainer.marking.mark import mark

TWO = {"symbols": {"A": "constant", "B": "constant"}}
ONE = {"symbols": {"C": "constant"}}
RANGE = {"kind": "range"}
MULTIPLE = {"up_to": "multiple"}

# These are model-labelled.
CASES = [
    ("2/3", "0.667", {"places": 3}, "correct"),
    ("2/3", "0.67", {"places": 3}, "invalid"),
    ("2/3", "66.7%", {"places": 3}, "correct"),
    ("1/300", "0.003", {"places": 3}, "correct"),
    ("2000/3", "666.7", {"places": 2}, "invalid"),
    ("23/3", "8", {"places": 0}, "correct"),
    ("(1/3, 2/3)", "(0.333, 0.67)", {"places": 3}, "invalid"),
    ("75/2", "38", {"digits": 2}, "correct"),
    ("75/2", "38", {}, "invalid"),
    ("12345.6", "12300", {"digits": 3}, "correct"),
    ("12345.6", "12000", {"digits": 3}, "incorrect"),
    ("12345", "12300", {"digits": 3}, "invalid"),
    ("Phi(30)", "1.0", {}, "correct"),
    ("Phi(6)", "1.0", {}, "invalid"),
    ("3 + 4i", "3 + j4", {}, "correct"),
    ("3 + 4i", "3 - 4j", {}, "incorrect"),
    ("y = 2x", "ŷ = 2x", {}, "correct"),
    ("(-1.2345, 3.4567)", "1.11 ± 2.35", RANGE, "correct"),
    ("(-1.2345, 3.4567)", "1.11 ± 2.45", RANGE, "incorrect"),
    ("(0.412, 0.588)", "95% CI: 41.2%–58.8%", RANGE, "correct"),
    ("3", "log2(8)", {"forbid": "log"}, "invalid"),
    ("cosh(x)", "(e^x + e^-x)/2", {"forbid": "exp"}, "invalid"),
    ("cosh(x)", "cosh x", {"forbid": "exp"}, "correct"),
    ("1/(x + C)", "1/(x - K)", ONE, "correct"),
    ("1/(x + C)", "2/(2x + K)", ONE, "correct"),
    ("1/(x + C)", "1/x + C", ONE, "incorrect"),
    ("1/(x + C)", "1/(x + C^2)", ONE, "review"),
    ("A cos(x) + B sin(x)", "R sin(x - phi)", TWO, "correct"),
    ("A cos(x) + B sin(x)", "A cos(2x + B)", TWO, "incorrect"),
    ("A cos(x) + B sin(x)", "cos(x + A) + sin(x + B)", TWO, "review"),
    ("DNE", "So the limit does not exist.", {}, "correct"),
    ("DNE", "left: -1\nright: 1\nundefined", {}, "correct"),
    ("DNE", "DNE (the two sides differ)", {}, "correct"),
    ("(100.4, 101.4)", "101 ± 0.5", RANGE, "incorrect"),
    ("7", "97", {"satisfies": "is_prime(response)"}, "correct"),
    ("7", "91", {"satisfies": "is_prime(response)"}, "incorrect"),
    ("(-1, 1)", "(-2, 2)", {"satisfies": "atan2(response[2], response[1]) = 3 pi/4"}, "correct"),
    ("(-1, 1)", "(2, -2)", {"satisfies": "atan2(response[2], response[1]) = 3 pi/4"}, "incorrect"),
    ("DNE", "0", {}, "incorrect"),
    ("DNE", "it is not undefined", {}, "invalid"),
    ("DNE", "2 or DNE", {}, "invalid"),
    ("2", "DNE", {}, "incorrect"),
    ("inf", "dne", {"accept": "DNE"}, "correct"),
    ("(1 + sqrt(3) i)/2", "0.5 + 0.866i", {}, "correct"),
    ("(1 + sqrt(3) i)/2", "0.5 - 0.866i", {}, "incorrect"),
    ("3 + 4i", "3.1 + 4.1i", {"tolerance": "5%"}, "correct"),
    ("3 + 4i", "3", {"tolerance": "5%"}, "incorrect"),
    ("10", "10.3", {"tolerance": "sqrt(2)/4"}, "correct"),
    ("10", "10.4", {"tolerance": "sqrt(2)/4"}, "incorrect"),
    ("y = 2x/3 - 1/7", "y = 0.667x - 0.143", {"tolerance": "1%"}, "correct"),
    ("y = 2x/3 - 1/7", "y = 0.667x + 0.143", {"tolerance": "1%"}, "incorrect"),
    ("y = 2x/3 - 1/7", "y = 0.667x", {"tolerance": "1%"}, "incorrect"),
    ("100 exp(-t ln(2)/5)", "100 e^(-0.1386t)", {"tolerance": "1%"}, "correct"),
    ("100 exp(-t ln(2)/5)", "100 e^(-0.15t)", {"tolerance": "1%"}, "incorrect"),
    ("sqrt(2) sin(pi x)", "1.414 sin(3.142x)", {"tolerance": "0.01"}, "correct"),
    ("sqrt(2) sin(pi x)", "1.414 cos(3.142x)", {"tolerance": "0.01"}, "incorrect"),
    ("x^200", "x^201", {"tolerance": "1%"}, "incorrect"),
    ("x", "x + 0.001x^9", {"tolerance": "0.01"}, "incorrect"),
    ("(x + 1)^2/3", "0.333x^2 + 0.667x + 0.333", {"tolerance": "1%"}, "correct"),
    ("x^2 - 1", "3 - 3x^2", MULTIPLE, "correct"),
    ("x^2 - 1", "0", MULTIPLE, "incorrect"),
    ("[1, 3]", "(-0.316, -0.949)", MULTIPLE, "correct"),
    ("[1, 3]", "(0.33, 1)", MULTIPLE, "correct"),
    ("[1, 3]", "(0.316, -0.949)", MULTIPLE, "incorrect"),
    ("[1, 0, 2]", "(2, 0, 5)", MULTIPLE, "incorrect"),
    ("[[1, 2], [3, 4]]", "[[2, 4], [9, 12]]", MULTIPLE, "incorrect"),
    ("[1, i]", "(i, -1)", MULTIPLE, "correct"),
    ("A e^x + B e^(-x)", "c_1 e^(-x) + c_2 e^x", TWO, "correct"),
    ("A e^x + B e^(-x)", "C1 e^x - 2 C2 e^(-x)", TWO, "correct"),
    ("A e^x + B e^(-x)", "C cosh x + D sinh x", TWO, "correct"),
    ("A e^x + B e^(-x)", "(C + D) e^x", TWO, "incorrect"),
    ("A e^x + B e^(-x)", "A e^x + B e^(-x) + C", TWO, "incorrect"),
    ("A e^x + B e^(-x)", "e^x + e^(-x)", TWO, "incorrect"),
    ("A e^x + B e^(-x) + x", "A e^x + B e^(-x) + x + e^x", TWO, "correct"),
    ("A e^x + B e^(-x) + x", "A e^x + B e^(-x) - x", TWO, "incorrect"),
    ("y = A cos(2t) + B sin(2t)", "y = P sin 2t + Q cos 2t", TWO, "correct"),
    ("y = A cos(2t) + B sin(2t)", "y = P sin t + Q cos t", TWO, "incorrect"),
    ("(A + B x) e^(2x)", "C x e^(2x) + D e^(2x)", TWO, "correct"),
    ("x^2 + y^2 = C", "x^2 + y^2 = k", ONE, "correct"),
    ("C e^x", "t e^x", ONE, "incorrect"),
    ("[1.25, 3.75]", "1.25 to 3.75", RANGE, "correct"),
    ("[1.25, 3.75]", "between 1.25 and 3.75", RANGE, "correct"),
    ("[1.25, 3.75]", "1.25 < mu < 3.75", RANGE, "correct"),
    ("[1.25, 3.75]", "μ ∈ (1.25, 3.75]", RANGE, "correct"),
    ("[1.25, 3.75]", "CI = 2.5 ± 1.25", RANGE, "correct"),
    ("[1.25, 3.75]", "2.5 ± 1.25 = (1.25, 3.75)", RANGE, "correct"),
    ("[1.25, 3.75]", "2.5 ± 2.5", RANGE, "incorrect"),
    ("[1.25, 3.75]", "2.5", RANGE, "invalid"),
    ("[-1/3, 2/3]", "-0.33 to 0.67", RANGE, "correct"),
    ("120", "C(10, 3)", {"forbid": ["binomial"]}, "invalid"),
    ("120", "10 choose 3 = 120", {"forbid": ["binomial"]}, "correct"),
    ("0", "ln 1", {"forbid": "ln"}, "invalid"),
    ("0.334", "0.33", {"satisfies": "1/3 < response < 1/2"}, "incorrect"),
    ("0.334", "x = 2/5", {"satisfies": "1/3 < response < 1/2"}, "correct"),
    ("0.334", "0.4 or 7", {"satisfies": "1/3 < response < 1/2"}, "invalid"),
    ("0.334", "1 + 1 = 0.4", {"satisfies": "1/3 < response < 1/2"}, "incorrect"),
    ("(3, 4)", "(5, 0)", {"satisfies": "response[1]^2 + response[2]^2 = 25"}, "correct"),
    ("x^2", "x^2 + 7", {"satisfies": "diff(response, x) = 2x", "symbols": ["x"]}, "correct"),
    ("x^2", "x^3", {"satisfies": "diff(response, x) = 2x", "symbols": ["x"]}, "incorrect"),
    ("2", "-2", {"accept": ["-2"]}, "correct"),
    ("2", "3", {"accept": ["-2"]}, "incorrect"),
    ("2", "2 or -2", {"accept": ["-2"]}, "invalid"),
    ("60°", "pi/3 radians", {}, "correct"),
]


@pytest.mark.parametrize(("key", "response", "options", "status"), CASES)
def test_a_response_gets_its_verdict(key, response, options, status):
    verdict = compare(key, response, **options)
    assert verdict.status == status, verdict


@pytest.mark.parametrize(
    ("key", "response", "score"),
    [
        ("(1, 2, 3, 4)", "(1, 2, 3, 5)", 3 / 4),
        ("(1, 2, 3, 4)", "(1, 2, 3)", 0),
        ("[[1, 2], [3, 4]]", "[[1, 0], [0, 4]]", 1 / 2),
        ("{1, 2}", "{1}", 1 / 2),
        ("{1, 2}", "{1, 1}", 1 / 2),
        ("{1, 2}", "{0, 1, 2, 3, 4}", 2 / 5),
    ],
)
def test_each_right_item_earns_its_share(key, response, score):
    assert compare(key, response, item_credit=True).score == score
    assert compare(key, response).score == 0


def test_the_keys_may_use_a_cards_variables(generator_of):
    def status(keys, response):
        card = f"type: math\nvars: {{n: 6}}\nquestion: <<n>>\nanswer: n\n{keys}"
        return mark(generator_of(card).draw(0), response).status

    assert status("satisfies: mod(response, n) = 0", "18") == "correct"
    assert status("satisfies: mod(response, n) = 0", "20") == "incorrect"
    assert status("accept: [-n]", "-6") == "correct"
    assert status("tolerance: n / 3", "8") == "correct"
    assert status("tolerance: n / 3", "8.1") == "incorrect"


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        (
            "answer: x > 1\nsymbols: [x]\ntolerance: 1%",
            "a key that is an inequality",
        ),
        ("answer: 2x\nsymbols: [x]\nplaces: 2", "cannot apply to a key that is an expression"),
        ("answer: 2\nup_to: multiple", "cannot apply to a key that is a number"),
        ("answer: 2\nitem_credit: true", "cannot apply"),
        ("answer: 1/3\ntolerance: 1%\ndigits: 3", "no effect beside `tolerance`"),
        ("answer: 2\nunit: m/sce", "is not a unit"),
        ("answer: 2\nforbid: [sine]", "is not a function"),
        ("answer: 2\ntolerance: lots", "unknown name"),
        ("answer: 2\nsatisfies: response > 3", "does not accept the key"),
    ],
)
def test_check_reports_a_key_that_cannot_work(write_deck, keys, says):
    card = f"type: math\nquestion: Q\n{keys}".replace("\n", "\n    ")
    deck = write_deck(f"id: d\ncards:\n  - id: c\n    {card}\n")
    errors = [each.message for each in check([deck]).problems if not each.warning]
    assert any(says in message for message in errors), errors


def test_a_limit_that_may_not_exist(tmp_path, generator_of):
    generator = generator_of("""
        type: math
        vars: {left: 'randint(1, 4)', right: 'randint(1, 4)'}
        question: The limits from the two sides are <<left>> and <<right>>. What is the limit?
        answer: if(left = right, left, DNE)
        mistakes:
          - {id: one-side, answer: 'if(left = right, DNE, left)'}
    """)
    assert check([tmp_path / "deck.yaml"]).problems == []
    jump = generator.draw(0, given={"left": "1", "right": "2"})
    assert mark(jump, jump.expected(jump.card)).status == "correct"
    assert mark(jump, "1").mistake == "one-side"
    assert mark(generator.draw(0, given={"left": "1", "right": "1"}), "DNE").mistake == "one-side"


def test_a_range_is_followed_through_however_it_is_written_but_zeros_are_not(generator_of):
    variant = generator_of("""
        type: math
        vars: {error: 3, ends: '(50 - error, 50 + error)'}
        parts:
          - {id: error, question: Q, answer: error}
          - {id: ends, question: Q, answer: ends, kind: range}
          - {id: width, question: Q, answer: 'ends[2] - ends[1]'}
    """).draw(0)
    for own in ("50 ± 2", "48 < mu < 52", "48 to 52"):
        assert mark(variant, "4", "width", {"ends": own}).status == "correct"
    assert mark(variant, "0", "width", {"error": "0"}).status == "incorrect"


@pytest.mark.parametrize("key", ["pdf(StudentT(2000), 0.5)", "pdf(Binomial(1000, 0.37), 370)"])
def test_a_key_too_long_to_type_is_given_as_a_decimal(generator_of, key):
    variant = generator_of(f"type: math\nquestion: Q\nanswer: {key}").draw(0)
    assert mark(variant, variant.expected(variant.card)).status == "correct"
