import pytest

from trainer.deck.catalogue.load import load_deck
from trainer.marking.mark import mark

BLANKS = """
type: cloze
question: '{{c1::sensitivity}} and {{c2::specificity}}'
accept:
  c1: [true positive rate, recall]
  c2: true negative rate
"""


@pytest.fixture
def verdict(generator_of):
    def of(answer, response, more=""):
        card = f"type: text\nquestion: Q\nanswer: '{answer}'\n{more}"
        return mark(generator_of(card).draw(0), response)

    return of


@pytest.mark.parametrize(
    ("response", "statuses"),
    [
        ("sensitivity", ["correct", "incorrect"]),
        ("the true positive rate", ["correct", "incorrect"]),
        ("Recall", ["correct", "incorrect"]),
        ("true negative rate", ["incorrect", "correct"]),
        ("c1", ["incorrect", "incorrect"]),
    ],
)
def test_each_blank_has_its_own_synonyms(generator_of, response, statuses):
    siblings = [generator_of(BLANKS, index).draw(0) for index in range(2)]
    assert [mark(sibling, response).status for sibling in siblings] == statuses


def test_a_plain_list_holds_for_every_blank(generator_of):
    card = "type: cloze\nquestion: '{{c1::one}} {{c2::two}}'\naccept: [either]"
    for index in range(2):
        assert mark(generator_of(card, index).draw(0), "either").status == "correct"


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (
            "type: cloze, question: '{{c1::x}}', accept: {c2: [y]}",
            "there is no blank 'c2'. Use c1.",
        ),
        ("type: text, question: Q, answer: x, accept: {c1: [y]}", "'accept' must be a list here."),
        (
            "type: cloze, parts: [{id: p, question: '{{c1::x}}', accept: {c1: [y]}}]",
            "'accept' must be a list here.",
        ),
    ],
)
def test_a_map_that_could_never_apply_is_refused(write_deck, card, message):
    deck = load_deck(write_deck(f"id: d\ncards:\n  - {{id: c, {card}}}\n"))
    assert [problem.message[: len(message)] for problem in deck.problems] == [message]


@pytest.mark.parametrize(
    ("answer", "response"),
    [
        ("prior", "the prior"),
        ("prior", "A prior."),
        ("The **prior**", "prior"),
        ("a Beta distribution", "beta distribution"),
        ("estimate", "an estimate"),
        ("L2 penalty", "the L2 penalty"),
    ],
)
def test_a_leading_article_makes_no_difference(verdict, answer, response):
    assert verdict(answer, response).status == "correct"


@pytest.mark.parametrize(
    ("answer", "response"),
    [
        ("a", "the"),
        ("the", "a"),
        ("A major", "major"),
        ("major", "A major"),
        ("a minor", "minor"),
        ("positive", "A positive"),
        ("A record", "record"),
        ("a priori", "priori"),
        ("a few", "few"),
        ("a + b", "+ b"),
        ("b", "a b"),
        ("sin theta", "a sin theta"),
        ("the cat", "a cat"),
        ("an apple", "a apple"),
        ("theory", "ory"),
    ],
)
def test_what_only_looks_like_an_article_counts(verdict, answer, response):
    assert verdict(answer, response).status == "incorrect"


def test_a_listed_mistake_comes_before_the_article_rule(verdict):
    listed = "mistakes: [{id: bare, answer: Hague}, {id: other, answer: Randstad}]"
    assert verdict("The Hague", "Hague", listed).mistake == "bare"
    assert verdict("The Hague", "the Randstad", listed).mistake == "other"


@pytest.mark.parametrize(
    ("answer", "response", "typo"),
    [
        ("likelihood", "likelyhood", True),
        ("likelihood", "the liklihood", True),
        ("posterior", "psoterior", True),
        ("Gaussian", "gausssian", True),
        ("Dirichlet", "Dirichle", True),
        ("posterior", "prior", False),
        ("hypertonic", "hypotonic", False),
        ("mode", "made", False),
        ("vitamin C", "vitamin D", False),
        ("type II error", "type I error", False),
        ("17890", "17980", False),
    ],
)
def test_one_slip_of_the_fingers_is_a_typo_and_still_incorrect(verdict, answer, response, typo):
    marked = verdict(answer, response)
    assert (marked.status, marked.typo) == ("incorrect", typo)
    assert marked.feedback.startswith("Close") or not typo


def test_another_blank_is_never_a_typo(generator_of):
    card = "type: cloze\nquestion: '{{c1::abduction}} and {{c2::adduction}}'"
    assert not mark(generator_of(card).draw(0), "adduction").typo
