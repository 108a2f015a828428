from collections import Counter
from fractions import Fraction

import pytest

from trainer.deck.variants.face import face
from trainer.marking.mark import mark

CORE = ["coin/map", "gaussian/map", "diagnosis/positive"]


def test_the_course_is_whole(course):
    generators = [each.card for each in course.values() if each.card.generator]
    assert len(course) >= 80
    assert len(generators) >= 35
    for card in generators:
        assert card.solution and card.examples, card.name
        assert any(part.hints for part in card.asked), card.name
        assert any(part.mistakes for part in card.asked), card.name


def test_check_finds_nothing_to_say_of_the_course(trainer):
    checked = trainer("check")
    assert (checked.returncode, checked.stdout) == (0, "")


@pytest.mark.parametrize("name", CORE)
def test_a_core_generator_seldom_repeats_its_numbers(course, name):
    variants = [course[name].draw(seed) for seed in range(1000)]
    assert len({face(variant).prompts[0].question for variant in variants}) >= 800


@pytest.mark.parametrize("name", CORE)
def test_every_mistake_of_a_core_generator_is_told_apart(course, name):
    generator = course[name]
    for seed in range(100):
        variant = generator.draw(seed)
        assert mark(variant, f"{float(variant.key(generator.card)):.11e}").status == "correct"
        for mistake in generator.card.mistakes:
            verdict = mark(variant, str(variant.evaluate(mistake.answer)))
            assert (verdict.status, verdict.mistake) == ("incorrect", mistake.id)


def test_the_mle_is_named_as_ignoring_the_prior(course):
    verdict = mark(course["coin/map"].draw(given={"n": "10", "k": "7", "a": "3", "b": "2"}), "0.7")
    assert (verdict.status, verdict.mistake) == ("incorrect", "ignored-prior")


def test_base_rates_send_the_verdict_both_ways(course):
    keys = [course["diagnosis/positive"].draw(seed).values["posterior"] for seed in range(200)]
    assert 40 < sum(key > Fraction(1, 2) for key in keys) < 160


def test_no_shortcut_beats_working_out_the_scores(course):
    for name in ("bayes/map-of-three", "bayes/map-and-ml"):
        draws = [course[name].draw(seed).values for seed in range(200)]
        for shortcut in ("likeliest", "commonest"):
            assert 30 < sum(draw["best"] == draw[shortcut] for draw in draws) < 110, name


@pytest.mark.parametrize("name", ["diagnosis/verdicts", "diagnosis/steps"])
def test_neither_side_of_a_diagnosis_is_a_safe_guess(course, name):
    generator = course[name]
    draws = [generator.draw(seed) for seed in range(200)]
    for part in generator.card.parts:
        if part.choices:
            first_choice = Counter(
                draw.answers(part) == [draw.fill(part.choices[0])] for draw in draws
            )
            assert 70 < first_choice[True] < 130, part.id


@pytest.mark.parametrize("name", ["diagnosis/negative", "diagnosis/second-positive"])
@pytest.mark.parametrize("guess", ["1.0", "0.99", "1.00", "0.999", "1.000"])
def test_guessing_near_certainty_seldom_pays(course, name, guess):
    verdicts = [mark(course[name].draw(seed), guess) for seed in range(50)]
    assert sum(verdict.status == "correct" for verdict in verdicts) < 8


@pytest.mark.parametrize(
    ("name", "fair", "unfair"),
    [
        ("regularisation/which-prior#c1", "normal", "Laplace"),
        ("regularisation/which-prior#c2", "a Laplacian", "normal"),
        ("conjugacy/pairs#c1", "the Beta distribution", "Gamma distribution"),
        ("diagnosis/vocabulary#c1", "true positive rate", "true negative rate"),
        ("diagnosis/vocabulary#c2", "true negative rate", "true positive rate"),
        ("bayes/terms#c1", "prior probability", "posterior probability"),
        ("bayes/terms#c2", "the likelihood", "marginal likelihood"),
        ("bayes/evidence", "the normalizing constant", "the likelihood"),
        ("posterior/centres#c2", "expected value", "MAP"),
    ],
)
def test_a_synonym_passes_only_for_its_own_term(course, name, fair, unfair):
    variant = course[name].draw(0)
    assert [mark(variant, each).status for each in (fair, unfair)] == ["correct", "incorrect"]


def test_a_shortcut_is_named_only_where_it_goes_wrong(course):
    def verdict(chances, response):
        given = {"priors": "[0.6, 0.3, 0.1]", "chances": chances}
        marked = mark(course["bayes/map-of-three"].draw(given=given), response)
        return marked.status, marked.mistake

    assert verdict("[0.2, 0.5, 0.9]", "blue") == ("incorrect", "ignored-prior")
    assert verdict("[0.2, 0.5, 0.9]", "red") == ("incorrect", "ignored-data")
    assert verdict("[0.1, 0.1, 0.9]", "blue") == ("correct", None)


@pytest.mark.parametrize("name", ["coin/working", "gaussian/working"])
def test_each_line_of_a_derivation_opens_the_next(course, name):
    [example] = course[name].card.examples
    variant, lines = course[name].draw(given=example.given), example.answer.splitlines()
    for count in range(1, len(lines)):
        verdict = mark(variant, "\n".join(lines[:count]))
        assert (verdict.status, verdict.unfinished) == ("invalid", True), lines[count - 1]
    steps = mark(variant, example.answer).steps
    assert [step.status for step in steps] == ["given"] + ["follows"] * (len(lines) - 1)
