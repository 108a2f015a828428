"""Importing a source again, after it or its deck has been edited."""

import pytest
import yaml

NOTES = "France::Paris\nItaly::Rome\nIs it?::Yes\n"


def names(imported):
    return {card.question: card.name for card in imported.cards}


def test_reordering_and_editing_one_side_keep_a_cards_name(imported):
    imported.text(NOTES)
    before = names(imported)
    said = imported.text("Something else?::Yes\nThe capital of Italy::Rome\nFrance::Paris, still\n")
    after = names(imported)
    assert (after["France"], after["The capital of Italy"]) == (before["France"], before["Italy"])
    assert after["Something else?"] != before["Is it?"]  # a stock answer tells nothing
    assert "1 added, 2 updated" in said and "no longer in its source" in said


def test_two_answers_to_one_question_stay_apart(imported):
    imported.text("bank::river side\nbank::money house\n")
    before = {card.answer[:5]: card.name for card in imported.cards}
    imported.text("bank::money houses\nbank::river sides\n")
    assert {card.answer[:5]: card.name for card in imported.cards} == before


def test_a_new_highlight_leaves_the_others_their_numbers(imported):
    imported.text("a ==b== ==c==")
    imported.text("==a== ==b== ==c==")
    assert {card.question for card in imported.cards} == {"{{c3::a}} {{c1::b}} {{c2::c}}"}
    assert "3 unchanged" in imported("notes.md")


def test_a_moved_file_is_recognised_and_a_namesake_is_not(imported):
    imported.text("dog,chien\ncat,chat\n", "fr/words.csv")
    imported.text("dog,Hund\ncat,Katze\n", "de/words.csv")
    assert "1 updated, 1 unchanged" in imported.text("dog,chien\ncat,le chat\n", "French (1).csv")
    assert [answer for _, answer in imported.pairs] == ["chien", "le chat", "Hund", "Katze"]


def test_edits_additions_deletions_and_comments_are_kept(imported):
    imported.text(NOTES + "Spain::Madrid\n")
    imported.edit("answer: Paris", "answer: Paris, on the Seine\n    hints: [P]")
    imported.edit("    answer: Rome\n", "    # above\n    answer: Rome  # beside\n    # below\n")
    file = imported.edit("cards:\n", "cards:\n  - id: mine\n    question: Mine\n    answer: Own\n")
    file.write_text(file.read_text().rpartition("  - id: spain")[0] + "# the end\n")
    said = imported.text(
        "France::Lutetia #old\n\nItaly\n?\nRoma\nRome\n\nIs it?::Yes\nSpain::Madrid\nPeru::Lima"
    )
    assert imported.pairs == [
        ("Mine", "Own"),
        ("France", "Paris, on the Seine"),
        ("Italy", "Roma  \nRome"),
        ("Is it?", "Yes"),
        ("Peru", "Lima"),
    ]
    assert (imported.cards[1].tags, imported.cards[1].hints) == (["old"], ["P"])
    text = file.read_text()
    assert all(f"# {word}" in text for word in ("above", "beside", "below", "the end"))
    line = text.split("\n").index("    answer: Paris, on the Seine") + 1
    assert (
        f"notes.yaml:{line}: notes/france" in said and "Lutetia" in said and "you deleted" in said
    )


def test_a_conflict_ends_when_the_two_agree(imported):
    imported.text("a::b")
    imported.edit("answer: b", "answer: mine")
    assert "conflict" not in imported("notes.md")
    assert "conflict" in imported.text("a::theirs")
    assert "conflict" in imported("notes.md")
    imported.edit("answer: mine", "answer: theirs")
    assert "conflict" not in imported("notes.md")
    imported.text("a::later")
    assert imported.pairs == [("a", "later")]


@pytest.mark.parametrize("flow", [False, None, True])
def test_a_deck_that_another_tool_has_rewritten_is_still_updated(imported, flow):
    imported.text("a:::b #x\n\nc\n?\nd\ne\n")
    file = imported.folder / "notes.yaml"
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text()), default_flow_style=flow))
    imported.text("a::B\nc::D #y\nf::g")
    assert sorted(imported.pairs) == [("a", "B"), ("c", "D"), ("f", "g")]


def test_a_card_in_braces_keeps_its_own_keys_and_comments(imported):
    imported.text("a::b\nc::d")
    first, second = (card.id for card in imported.cards)
    file = imported.edit(
        f"id: {first}\n    question: a\n    answer: b",
        f"{{id: {first}, question: a,  # mine\n     answer: b, hints: ['x, y']}}  # also mine",
    )
    answer = "[1, 2]: it's  \n\\neg {x}"
    assert "2 updated" in imported.text(f"a\n?\n{answer}\n\nc::d e")
    assert imported.pairs == [("a", answer), ("c", "d e")]
    assert (imported.cards[0].hints, imported.cards[1].id) == (["x, y"], second)
    assert file.read_text().count("mine") == 2


def test_renamed_cards_decks_and_files_are_followed(imported):
    imported.text("a::b")
    old = imported.cards[0].id
    imported.edit(f"id: {old}", f"id: first\n    was: [{old}]")
    file = imported.edit("id: notes", "id: mine\nwas: [notes]")
    file.rename(file.with_name("other.yaml"))
    imported.text("a::c\nd::e")
    assert imported.pairs == [("a", "c"), ("d", "e")]
    assert {card.deck for card in imported.cards} == {"mine"}


def test_a_deleted_deck_comes_back_and_a_lost_record_makes_no_copies(imported):
    imported.text(NOTES)
    before = names(imported)
    (imported.folder / "notes.yaml").unlink()
    imported("notes.md")
    (imported.folder / ".imported.json").unlink()
    imported("notes.md")
    assert list(names(imported).items()) == list(before.items())
    assert len(imported.cards) == 3


def test_the_users_own_deck_of_the_same_name_is_left_alone(imported, write_deck):
    own = write_deck("id: notes\ncards: [{id: a, question: q, answer: a}]\n", "out/notes.yaml")
    before = own.read_text()
    imported.text("a::b")
    assert (sorted(card.deck for card in imported.cards), own.read_text()) == (
        ["notes", "notes-2"],
        before,
    )


def test_a_deck_that_cannot_be_read_stops_the_import(imported):
    imported.text("a::b")
    imported.edit("answer: b", "answer: 'b")
    before = imported.snapshot()
    assert "Mend that file" in imported("notes.md", status=1)
    assert imported.snapshot() == before


def test_a_large_deck_goes_on_in_further_files(imported, monkeypatch):
    monkeypatch.setattr("trainer.exchange.update.deck_folder.FULL", 300)
    for count in (12, 14):
        imported.text("".join(f"q{n}::a{n}\n" for n in range(count)))
    assert len(list(imported.folder.glob("notes*.yaml"))) > 2
    assert sorted(imported.pairs) == sorted((f"q{n}", f"a{n}") for n in range(14))


def test_a_renamed_file_with_a_reworded_question_is_recognised(imported):
    imported.text("What is the capitol of Peru?::Lima", "a.md")
    (imported.folder.parent / "a.md").unlink()
    assert "1 updated" in imported.text("What is the capital of Peru?::Lima", "b.md")


@pytest.mark.parametrize("shared", ["", "taxi,taxi\n"])
def test_another_set_under_the_same_name_overwrites_nothing(imported, shared):
    imported.text(f"{shared}dog,chien\ncat,chat\nhouse,maison\n", "words.csv")
    assert "3 added" in imported.text(f"{shared}dog,Hund\ncat,Katze\nhouse,Haus\n", "words.csv")
    said = imported.text(f"{shared}dog,Köter\ncat,Katze\nhouse,Haus\n", "words.csv")
    assert "1 updated" in said and {("dog", "chien"), ("dog", "Köter")} <= set(imported.pairs)


@pytest.mark.parametrize("reworded", ["Is %s really even?", "Would you call %s even?"])
def test_many_reworded_cards_that_share_an_answer_keep_their_names(imported, reworded):
    numbers = range(0, 1000, 2)
    imported.text("".join(f"Is {n} even?::yes\n" for n in numbers))
    before = names(imported)
    said = imported.text("".join(f"{reworded % n}::yes\n" for n in reversed(numbers)))
    assert "500 updated" in said
    assert names(imported) == {reworded % n: before[f"Is {n} even?"] for n in numbers}


def test_a_like_question_with_a_shared_answer_is_a_new_card(imported):
    imported.text("Is 5 prime?::yes\nIs a whale a mammal?::yes\na::b")
    assert "2 added" in imported.text("Is 7 prime?::yes\nIs a bat a mammal?::yes\na::b")


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        ("Who wrote Hamlet?::Shakespeare", "Who wrote Macbeth?::Shakespeare", "1 added"),
        ("Who wrote Hamlt?::Shakespeare", "Who wrote Hamlet?::Shakespeare", "1 updated"),
        ("Who wrote Hamlet?::Shakespeare", "Name the author of Hamlet::Shakespeare", "1 updated"),
        ("Who ruled in 1590?::Elizabeth", "Who ruled in 1600?::Elizabeth", "1 added"),
        ("Is Austria an island?::no", "Is Australia an island?::no", "1 added"),
        ("Is Austria an iland?::no", "Is Austria an island?::no", "1 updated"),
        ("Hund::der\nMann::der", "Mund::der\nMann::der", "1 added"),
    ],
)
def test_a_question_about_something_else_is_a_new_card(imported, before, after, outcome):
    imported.text(f"a::b\nc::d\n{before}")
    assert outcome in imported.text(f"a::b\nc::d\n{after}")
