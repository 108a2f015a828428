from fractions import Fraction

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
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


def test_every_card_points_at_a_step_that_exists(course):
    names = {name for lesson in Catalogue().lessons() for name in lesson.names[1:]}
    assert {each.card.lesson for each in course.values()} - names == {""}
