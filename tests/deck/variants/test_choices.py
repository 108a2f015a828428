from collections import Counter

import pytest

from trainer.deck.catalogue.load import load_deck
from trainer.deck.problem import DeckError
from trainer.deck.variants.face import face
from trainer.marking.mark import mark

HEAD = "type: choice\nvars: {n: 'randint(1, 60)'}\nquestion: Which divide <<n>>?\n"
DIVISORS = "".join(f"- {{text: '{d}', right: 'mod(n, {d}) = 0'}}\n" for d in (2, 3, 4, 5, 6, 7))
NONE = "- {text: None, right: otherwise, last: true}\n"
POOL = "- {text: t1, right: true}\n- {text: t2, right: yes}\n- f1\n- f2\n- f3\n- f4\n"


def variants(generator_of, keys, count=150):
    generator = generator_of(HEAD + keys)
    return [generator.draw(seed) for seed in range(count)]


def shown(variant):
    return list(variant.choices(variant.card).values())


def test_a_seed_keeps_the_order_that_the_first_release_gave(generator_of):
    card = "type: choice\nquestion: q\nanswer: one\nchoices: [one, two, three, four, five]"
    assert shown(generator_of(card).draw(7)) == ["three", "two", "four", "one", "five"]


def test_the_right_choices_follow_the_values(generator_of):
    sizes = set()
    for variant in variants(generator_of, f"several: true\npick: 4\nchoices:\n{DIVISORS}{NONE}"):
        *divisors, last = shown(variant)
        right = [d for d in divisors if variant.values["n"] % int(d) == 0] or ["None"]
        assert (len(divisors), last, face(variant).prompts[0].several) == (4, "None", True)
        assert mark(variant, ", ".join(right)).status == "correct"
        assert mark(variant, ", ".join(shown(variant))).status == "incorrect"
        sizes.add(len(right))
    assert sizes == {1, 2, 3, 4}


def test_a_pool_for_one_answer_shows_one_right_choice_in_any_place(generator_of):
    places, seen = Counter(), set()
    for variant in variants(generator_of, f"pick: 3\nchoices:\n{POOL}", 300):
        [place] = [at for at, text in enumerate(shown(variant)) if text.startswith("t")]
        assert mark(variant, "abc"[place]).status == "correct"
        places[place] += 1
        seen.update(shown(variant))
    assert (len(seen), len(places), min(places.values()) > 75) == (6, 3, True)


def test_a_pool_for_several_always_shows_a_right_choice(generator_of):
    drawn = variants(generator_of, f"several: true\npick: 2\nchoices:\n{POOL}")
    assert {sum(text.startswith("t") for text in shown(each)) for each in drawn} == {1, 2}


def test_a_fixed_order_needs_no_seed_and_a_pool_does(generator_of):
    fixed = generator_of("type: choice\nquestion: q\nshuffle: no\nchoices: [lo, hi]\nanswer: hi")
    assert {tuple(shown(fixed.draw(seed))) for seed in range(20)} == {("lo", "hi")}
    assert mark(fixed.draw(None), "b").status == "correct"
    pool = generator_of(f"type: choice\nquestion: q\npick: 3\nchoices:\n{POOL}")
    assert mark(pool.draw(None), "t1").status == "review"


def test_a_conclusion_follows_from_the_learners_own_value(generator_of):
    variant = generator_of("""
        vars: {p: 0.03}
        parts:
          - {id: p, type: math, question: Find p., answer: p}
          - id: so
            type: choice
            question: So?
            choices:
              - {text: Reject, right: p < 0.05}
              - {text: Do not reject, right: p >= 0.05, feedback: <<p>> is small.}
    """).draw(1)
    assert mark(variant, "Do not reject", "so", {"p": "0.3"}).status == "correct"
    verdict = mark(variant, "Do not reject", "so", {"p": "0.03"})
    assert (verdict.status, verdict.feedback) == ("incorrect", "0.03 is small.")


@pytest.mark.parametrize(
    ("response", "suggested"),
    [
        ("fail to reject", ""),
        ("do reject", ""),
        ("unbiased", ""),
        ("do not rejcet", "Do not reject"),
    ],
)
def test_only_a_slip_of_typing_gets_a_suggestion(generator_of, response, suggested):
    card = "type: choice\nquestion: q\nchoices: [Reject, Do not reject, Biased]\nanswer: Reject"
    verdict = mark(generator_of(card).draw(0), response)
    assert verdict.feedback.partition("mean ")[2].strip("'?") == suggested


def test_pictures_are_choices_that_go_by_their_labels(generator_of):
    curves = "- {picture: {curves: {formula: x}}, right: true}\n- picture: {curves: {formula: -x}}"
    for variant in variants(generator_of, f"choices:\n{curves}", 6):
        [prompt] = face(variant).prompts
        [rising] = [name for name, each in prompt.figure.panels.items() if each.heights == (0, 1)]
        assert list(prompt.choices.values()) == ["Picture A", "Picture B"]
        assert (prompt.answer, mark(variant, rising[-1]).status) == (rising, "correct")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (f"choices:\n{POOL}", "2 choices are right"),
        ("choices: [{text: x1, right: n < 0}, x2]", "no choice is right"),
        ("choices: [{text: x1, right: n}, x2]", "not a condition"),
        (f"pick: 6\nchoices:\n{POOL}", "too few wrong choices"),
    ],
)
def test_a_variant_without_a_fair_answer_is_an_error(generator_of, keys, message):
    with pytest.raises(DeckError, match=message):
        face(generator_of(HEAD + keys).draw(0))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("answer: x1, choices: [{text: x1, right: true}, x2]", "remove 'answer'"),
        ("choices: [x1, x2]", "'answer' is missing"),
        ("answer: x1, pick: 2, choices: [x1, x2, x3]", "in a pool"),
        ("pick: 3, choices: [{text: x1, right: true}, x2]", "from 3 to 200"),
        ("choices: [{right: true}, x2]", "either a 'text' or a 'picture'"),
        ("choices: [{text: x1, right: true}, x2], parts: [{id: a, question: q}]", "parts share"),
        ("choices: [{text: x1, right: m > 1}, x2]", "unknown name 'm'"),
        ("choices: [{text: x1, rihgt: true}, x2]", "Did you mean 'right'"),
        ("answer: x2, choices: [Note: this, x2]", "must be text"),
    ],
)
def test_the_loader_names_a_fault_in_the_choices(write_deck, keys, message):
    deck = load_deck(write_deck(f"id: d\ncards: [{{id: c, type: choice, question: q, {keys}}}]"))
    assert any(message in problem.message for problem in deck.problems), deck.problems


def test_parts_share_the_choices_of_their_card(generator_of):
    variant = generator_of("""
        type: choice
        vars: {a: 3}
        question: Match each to its derivative.
        choices: [<<a>>, <<2 a>>x, none]
        parts:
          - {id: line, question: <<a>>x, answer: <<a>>}
          - {id: square, question: <<a>>x², answer: <<2 a>>x}
    """).draw(0)
    assert mark(variant, "6x", "square").status == "correct"
    assert mark(variant, "6x", "line").status == "incorrect"


def test_a_choice_that_is_right_otherwise_comes_last(generator_of):
    generator = generator_of("""
        type: choice
        vars: {p: 0.2}
        question: Q
        choices: [{text: Keep, right: otherwise}, {text: Reject, right: p < 0.05}]
    """)
    for variant in map(generator.draw, range(6)):
        assert variant.choices(variant.card) == {"a": "Reject", "b": "Keep"}
        assert mark(variant, "b").status == "correct"
