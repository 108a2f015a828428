import pytest

from tests.course.derivations import DERIVATIONS, inputs
from trainer.marking.mark import mark


def test_every_generator_has_a_derivation(course):
    assert {name for name, each in course.items() if each.card.generator} == set(DERIVATIONS)


@pytest.mark.parametrize("name", DERIVATIONS)
def test_the_key_agrees_with_a_derivation(course, name):
    generator = course[name]
    for seed in range(4):
        variant = generator.draw(seed)
        derived = DERIVATIONS[name](inputs(generator, variant))
        parts = [part.id for part in generator.card.parts]
        for part, response in zip(parts, derived, strict=True) if parts else [(None, derived)]:
            assert mark(variant, str(response), part).status == "correct", (seed, part, response)
