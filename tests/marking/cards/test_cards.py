import pytest

from trainer.errors import InputError
from trainer.marking.mark import mark

CAPITAL = """
type: text
question: Q
answer: São Paulo
accept: [Sampa, "*SP*"]
mistakes: [{id: rio, answer: Rio, feedback: Too far east.}]
"""
PRIMES = """
type: choice
question: Q
choices: [two, "three, or 3", four, six]
answer: [two, "three, or 3"]
"""
STEPS = """
type: math
vars: {n: 'randint(1, 9)', third: n / 3, total: third + 10}
question: Q
parts:
  - {id: third, question: Q, answer: third}
  - {id: total, question: Q, answer: total}
  - {id: inverse, question: Q, answer: 1 / total}
  - id: big
    type: choice
    question: Q
    choices: [big, small]
    answer: '<<if(total > 20, "big", "small")>>'
"""


@pytest.mark.parametrize(
    "response",
    [
        "são paulo",
        " SÃO  PAULO. ",
        "Sa\u0303o\u00a0Paulo",
        "São\u200b Paulo",
        "SãoPaulo",
        "ｓａｍｐａ",
        "sp",
    ],
)
def test_case_spacing_and_hidden_characters_never_fail_text(generator_of, response):
    assert mark(generator_of(CAPITAL).draw(), response).status == "correct"


@pytest.mark.parametrize(
    ("answer", "response"),
    [("10²", "102"), ("1 2", "12"), ("C++", "C"), ("2*3*4", "234"), ("si", "sí")],
)
def test_text_that_differs_in_meaning_is_wrong(generator_of, answer, response):
    variant = generator_of(f"type: text\nquestion: Q\nanswer: {answer}").draw()
    assert mark(variant, response).status == "incorrect"


def test_a_near_miss_shows_the_difference_and_a_listed_mistake_is_named(generator_of):
    variant = generator_of(CAPITAL).draw()
    assert "“S[a]o Paulo”, and the answer is “S[ã]o Paulo”" in mark(variant, "Sao Paulo").feedback
    assert (mark(variant, "rio").mistake, mark(variant, "rio").feedback) == ("rio", "Too far east.")
    assert mark(variant, " \u200b").status == "blank"


def test_several_blanks_are_answered_in_order(generator_of):
    variant = generator_of(
        "type: cloze\nquestion: '{{c1::salt}}, {{c2::oil}}, {{c1::pepper}}'"
    ).draw()
    responses = ["Salt, pepper", "salt pepper", "pepper, salt", "salt", "oil"]
    assert [mark(variant, each).score for each in responses] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("response", "status"),
    [
        ("Three, or 3, two", "correct"),
        ("two\nthree, or 3", "correct"),
        ("two", "partial"),
        ("two; four", "incorrect"),
        ("two; three, or 3; four; six", "incorrect"),
        ("seven", "invalid"),
        ("", "blank"),
    ],
)
def test_choices_are_given_by_their_text(generator_of, response, status):
    assert mark(generator_of(PRIMES).draw(1), response).status == status


def test_labels_follow_the_shuffle_and_need_its_seed(generator_of):
    generator, orders = generator_of(PRIMES), set()
    for seed in range(20):
        variant = generator.draw(seed)
        choices = variant.choices(variant.card)
        orders.add(tuple(choices.values()))
        labels = [label.upper() for label, text in choices.items() if text.startswith("t")]
        assert mark(variant, " and ".join(labels)).status == "correct"
    assert len(orders) > 5
    assert mark(generator.draw(), "a, b").status == "review"


def test_prose_is_final_only_when_blank_or_listed(generator_of):
    variant = generator_of("question: Q\nanswer: It does not depend on theta.").draw()
    responses = ["it does not depend on theta", "It does depend on theta.", " "]
    verdicts = [mark(variant, response) for response in responses]
    assert [(v.status, v.score) for v in verdicts] == [
        ("correct", 1),
        ("review", None),
        ("blank", 0),
    ]


def test_one_slip_costs_one_mark(generator_of):
    variant = generator_of(STEPS).draw(given={"n": "6"})
    responses = {"third": "18", "total": "28", "inverse": "1/28", "big": "big"}
    scores = [mark(variant, text, part, responses).score for part, text in responses.items()]
    assert scores == [0, 1, 1, 1]
    assert mark(variant, "12", "total", responses).status == "correct"
    assert mark(variant, "29", "total", responses).status == "incorrect"
    assert mark(variant, "28", "total").status == "incorrect"


def test_working_on_from_a_rightly_rounded_value_is_right(generator_of):
    variant = generator_of(STEPS).draw(given={"n": "1"})
    assert mark(variant, "1/10.33", "inverse", {"third": "0.33"}).status == "correct"


def test_an_earlier_answer_that_leaves_the_key_undefined_earns_nothing(generator_of):
    variant = generator_of(STEPS).draw(given={"n": "6"})
    assert mark(variant, "0", "inverse", {"total": "0"}).status == "incorrect"


def test_an_unknown_part_is_named(generator_of):
    with pytest.raises(InputError, match="Did you mean 'total'"):
        mark(generator_of(STEPS).draw(), "1", "totl")


@pytest.mark.parametrize(
    ("answer", "response", "status"),
    [
        (r"$\theta$", "θ", "correct"),
        (r"$\frac{1}{2}$", "1/2", "correct"),
        ("_ser_", "ser", "correct"),
        ("İzmir", "izmir", "correct"),
        (r"$\frac{1}{2}$", "1/3", "incorrect"),
        (r"$\hat\theta$", "theta", "incorrect"),
        (r"$a \times b$", "a · b", "incorrect"),
        ("`__init__`", "init", "incorrect"),
    ],
)
def test_text_may_be_typed_as_it_is_shown(generator_of, answer, response, status):
    variant = generator_of(f"type: text\nquestion: Q\nanswer: '{answer}'").draw()
    assert mark(variant, response).status == status


def test_choices_may_be_joined_by_and(generator_of):
    card = "type: choice\nquestion: Q\nchoices: [rock and roll, rock, jazz]\n"
    card += "answer: [rock and roll, jazz]"
    assert mark(generator_of(card).draw(), "rock and roll and jazz").status == "correct"
    assert mark(generator_of(card).draw(), "rock, and jazz").status == "incorrect"


@pytest.mark.parametrize(
    ("response", "status"),
    [("|2i - z| = 2", "correct"), ("|z + 2i| = 2", "incorrect"), ("z = 0", "incorrect")],
)
def test_a_locus_on_a_card_is_marked_in_the_complex_plane(generator_of, response, status):
    card = "type: math\nsymbols: [z]\nvars: {r: 2}\nquestion: Q\nanswer: abs(z - r i) = r"
    assert mark(generator_of(card).draw(0), response).status == status
