import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.deck.yaml.document import Document
from trainer.deck.yaml.writing import deck_yaml

PIECES = [*" \n\t'\"\\:#-|>[]{},&*!?%@`~é語0.", "no", "theta", "nu", "---", "1:30", "<<", "\xa0"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@settings(max_examples=400)
@given(texts, texts, st.lists(texts, min_size=1, max_size=3))
def test_any_text_is_read_back_as_it_was_written(question, feedback, hints):
    card = {"question": question, "hints": hints, "mistakes": [{"feedback": feedback}]}
    deck = {"title": question, "cards": [card, card]}
    text = deck_yaml(deck)
    document = Document("deck.yaml", text)
    assert (document.root, document.problems) == (deck, [])
    assert yaml.load(text, yaml.CSafeLoader) == deck


def test_a_deck_is_laid_out_as_a_person_would_write_it():
    cards = [
        {"id": "a", "question": "Two\nlines", "answer": r"$\theta$", "tags": ["x1", "b"]},
        {"id": "b", "question": "Why: so?", "answer": "no", "reversed": True, "hints": []},
    ]
    assert deck_yaml({"id": "d", "cards": cards}) == (
        "id: d\ncards:\n"
        "  - id: a\n    question: |-\n      Two\n      lines\n"
        "    answer: $\\theta$\n    tags: [x1, b]\n\n"
        "  - id: b\n    question: 'Why: so?'\n    answer: 'no'\n    reversed: true\n"
    )


def test_control_codes_are_dropped_and_line_breaks_made_alike():
    text = deck_yaml({"title": "a\x1b[31m\r\nb\u2028c\x00"})
    assert Document("deck.yaml", text).root["title"] == "a[31m\nb\nc"
