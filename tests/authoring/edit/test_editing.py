import re
from pathlib import Path

import pytest
import yaml

from trainer.authoring.edit.add import add_card, file_for
from trainer.authoring.edit.fix import fix_decks
from trainer.authoring.edit.new import new_deck
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.catalogue.load import load_deck
from trainer.deck.model.ids import fresh_id
from trainer.errors import InputError

CARD = {"question": "New one?", "answer": "Yes it is"}
OLD = "- id: a\n  question: Q\n  answer: A\n"
NEW = "- id: new-one\n  question: New one?\n  answer: Yes it is\n"


def shifted(text, margin="  "):
    return "".join(margin + line for line in text.splitlines(keepends=True))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "deck.yaml"


@pytest.mark.parametrize(
    ("before", "added", "after"),
    [
        (f"id: d\ncards:\n{OLD}", f"\n{NEW}", ""),
        (f"# é\nid: d\ncards:\n{shifted(OLD, '    ')}", f"\n{shifted(NEW, '    ')}", "\n\n"),
        (f"cards:\n{shifted(OLD)}", f"\n{shifted(NEW)}", "\n# the heading\nid: d\n"),
        (f"id: d\ncards:\n{OLD}  solution: |\n    # Title\n", f"\n{NEW}", "# end\n...\n"),
        (f"id: d\ncards:\n{OLD}".rstrip(), f"\n\n{NEW}", ""),
        ("id: d\ncards:\n- {id: a, question: Q, answer: A}\n", f"\n{NEW}", ""),
        (f"id: d\ncards: &all\n{OLD}", f"\n{NEW}", ""),
        ("id: d\ncards:  # none yet\n", shifted(NEW), "title: T\n"),
        ("\ufeff---\nid: d\n", f"cards:\n{shifted(NEW)}", ""),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_card_is_added_in_the_files_own_style(file, before, added, after, newline):
    file.write_text(before + after, encoding="utf-8", newline=newline)
    assert add_card(file, CARD, Catalogue([file])) == "d/new-one"
    assert file.read_bytes().decode() == (before + added + after).replace("\n", newline)


def test_an_empty_list_of_cards_gives_way(file):
    file.write_text("id: d\ncards: [] # soon\n")
    add_card(file, CARD, Catalogue([file]))
    assert file.read_text() == f"id: d\ncards: # soon\n{shifted(NEW)}"


def test_awkward_text_survives_being_added(file):
    file.write_text("id: d\n")
    question, answer = ' Is "$\\theta$": #1?\n\n- it\'s {so}', "no"
    add_card(file, {"question": question, "answer": answer}, Catalogue([file]))
    [card] = yaml.safe_load(file.read_text())["cards"]
    assert (card["question"], card["answer"]) == (question, answer)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (CARD | {"id": "a"}, "already has a card 'a'"),
        (CARD | {"id": "a b"}, "cannot be an id"),
        (CARD | {"choices": ["Yes", "No"]}, "not one of the choices"),
        ({"question": "Q", "answer": "1/0", "type": "math"}, "zero"),
        ({"question": "Q"}, "'answer' is missing"),
        ({"answer": "A"}, "question is empty"),
    ],
)
def test_an_unsound_card_is_refused_and_changes_nothing(file, card, reason):
    file.write_text(text := f"id: d\ncards:\n{OLD}")
    with pytest.raises(InputError, match=reason):
        add_card(file, card, Catalogue([file]))
    assert file.read_text() == text


def test_a_new_card_never_takes_a_name_that_is_or_was_in_use(write_deck, tmp_path):
    write_deck("id: d\ncards:\n- {id: b, was: [new-one], question: Q, answer: A}", "other.yaml")
    file = write_deck("id: d\n")
    assert add_card(file, CARD, Catalogue([tmp_path])) == "d/new-one-2"


def test_additions_to_the_bundled_course_go_among_the_users_decks(home):
    file, card = file_for(Catalogue(), "coin"), {"question": "A {{c1::prior}} comes first"}
    assert add_card(file, card, Catalogue()) == "coin/a-comes-first"
    assert file == home / "decks" / "coin.yaml"
    assert Catalogue().card("coin/a-comes-first#c1").type == "cloze"


def test_add_asks_for_what_is_not_given(trainer, write_deck):
    file = write_deck("id: d\n")
    result = trainer("add", "d", "--decks", file, "--tag", "geo", stdin="Capital: Peru?\nLima\n")
    assert result.stdout.strip().endswith("d/capital-peru")
    [card] = load_deck(file).cards
    assert (card.question, card.answer, card.tags) == ("Capital: Peru?", "Lima", ["geo"])


def test_fix_adds_missing_ids_and_touches_nothing_else(file):
    fixed = (
        "# ünï\r\n<id: deck\r\n>cards:\r\n"
        "  - <id: what-is-it-2\r\n    >question: What is it?  # kept\r\n    answer: A\r\n\r\n"
        "  - {id: what-is-it, question: 語, answer: A, mistakes: [{<id: mistake, >answer: B}]}\r\n"
        "  -   <id: two-steps\r\n      >question: Two steps\r\n"
        "      parts:\r\n      - <id: first\r\n        >question: First\r\n        answer: A\r\n"
    )
    file.write_bytes(re.sub("<.*?>", "", fixed, flags=re.DOTALL).encode())
    assert list(fix_decks([file])) == [f"Added 5 ids to {file}."]
    assert file.read_bytes().decode() == re.sub("[<>]", "", fixed)
    assert load_deck(file).problems == list(fix_decks([file])) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (r"Find $\hat\theta$ after <<n>> flips", "find-after-flips"),
        ("हिन्दी में क्या?", "हिन्दी-में-क्या"),
        ("$x^2$", "card"),
    ],
)
def test_an_id_is_made_from_the_words(text, name):
    assert fresh_id(text, (), "card") == name


def test_a_new_deck_is_sound_and_ready_to_study(trainer, home):
    file = Path(trainer("new", "Organic chemistry: 1").stdout.strip())
    assert file == home / "decks" / "organic-chemistry-1.yaml"
    assert load_deck(file).heading.title == "Organic chemistry: 1"
    assert (file.parent / file.read_text().partition("$schema=")[2].split()[0]).is_file()
    assert "organic-chemistry-1/discount" in trainer("list").stdout


@pytest.mark.parametrize("name", ["mine", "Mine", "coin", "../up", "", "?", "x" * 300])
def test_new_never_overwrites_or_takes_an_id_in_use(name, home):
    file = new_deck("mine")
    file.write_text("my work")
    with pytest.raises(InputError):
        new_deck(name)
    assert list(home.rglob("*.yaml")) == [file]
    assert file.read_text() == "my work"
