import pytest

from trainer.authoring.check.check_decks import check


@pytest.fixture
def problems(write_deck):
    def find(*cards, heading=""):
        entries = "".join(f"  - {{id: {card}, question: Q, answer: A}}\n" for card in cards)
        file = write_deck(f"id: d\n{heading}\ncards:\n{entries}")
        return [(each.line, each.message) for each in check([file]).problems]

    return find


def test_an_unknown_name_is_reported_where_it_is_written(problems):
    assert problems("a", "b, requires: [a]", heading="requires: [nowhere-at-all]") == [
        (2, "no deck, card or tag matches 'nowhere-at-all'."),
        (5, "no deck, card or tag matches 'a'. Did you mean 'd/a'?"),
    ]


@pytest.mark.parametrize(
    ("cards", "heading", "circle"),
    [
        (["a, requires: [d/a]"], "", "d/a needs d/a."),
        (["a, requires: [d]", "b, requires: [d]"], "", "d/a needs d/b, which needs d/a."),
        (
            ["a, requires: [d/b]", "b, requires: ['tag:t']", "c, tags: [t], requires: [d/a]"],
            "",
            "d/a needs d/b, which needs d/c, which needs d/a.",
        ),
        (
            ["a, lesson: l"],
            "lessons: [{id: l, title: L, requires: [d/a], steps: [{title: S}]}]",
            "d/a needs the lesson l, which needs d/a.",
        ),
    ],
)
def test_a_circle_is_reported_once_and_spelt_out(problems, cards, heading, circle):
    [(line, message)] = problems(*cards, heading=heading)
    assert (line, circle in message) == (4, True)


def test_a_card_may_be_among_the_many_that_it_requires(problems):
    assert problems("first", "b", heading="requires: [d/first]") == []
    assert problems("a", "last, requires: [d, coin/map]") == []


def test_a_card_that_a_fault_sets_aside_can_be_named_and_can_close_a_circle(problems):
    [(first, circle), (second, unknown)] = problems(
        "a, requires: [d/b]",
        "b, requires: [d/a], tags: [t], was: [old], colour: red",
        "c, requires: ['tag:t', d/old]",
    )
    assert (first, "d/a needs d/b, which needs d/a" in circle) == (4, True)
    assert (second, "unknown key 'colour'" in unknown) == (5, True)
