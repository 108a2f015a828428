import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.catalogue.load import load_deck
from trainer.deck.problem import DeckError
from trainer.deck.yaml.document import Document

SOUND = "  - {id: sound, question: Q, answer: A}\n"


def test_scalars_stay_as_typed(write_deck):
    answers = ["no", "1:30", "0.10", "010", "null", "2027-01-02", "~"]
    cards = "".join(f"- id: c{i}\n  question: Q\n  answer: {a}\n" for i, a in enumerate(answers))
    deck = load_deck(write_deck(f"id: d\ncards:\n{cards}"))
    assert [card.answer for card in deck.cards] == answers


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hnits: [x]", "unknown key 'hnits'. Did you mean 'hints'?"),
        ("question: again", "duplicate key 'question'"),
        ("type: maths", "Did you mean 'math'?"),
        ("points: many", "'points' must be a number"),
        ("points: nan", "'points' must be a number"),
        ("reversed: perhaps", "true or false"),
        (r'solution: "$\theta$"', r"\theta into a control character"),
        (r'solution: "$\neg x$"', r"\neg into a control character"),
        (r'solution: "\x1b[2J"', "U+001B"),
        ("accept: [Beta(3,2), x]", "at the comma"),
        ("symbols: {theta: (0, 1)}", "at the comma"),
        ("solution: {1, 2}", "single quotes"),
        ("solution: !!python/object/apply:os.system ls", "tag"),
        ("tolerance: 5%", "set type: math"),
        ("vars: {n: kk}", "unknown name 'kk'"),
    ],
)
def test_a_faulty_card_is_reported_at_its_line_and_the_next_is_kept(write_deck, line, says):
    text = f"id: d\ncards:\n  - id: c\n    question: Q\n    answer: A\n    {line}\n{SOUND}"
    deck = load_deck(write_deck(text))
    assert [p.line for p in deck.problems if says in p.message] == [6], deck.problems
    assert [card.name for card in deck.cards] == ["d/sound"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("answer: [0, 1)", "single quotes"),
        ("answer:\xa0A", "non-breaking space"),
        ("answer: note: this", "': '"),
        (r'answer: "\sqrt{2}"', "backslash"),
        ("answer: 'open", "never closed"),
        ("answer: *bold* text", "single quotes"),
        ("answer: \x1b[2J", "U+001B"),
        ("answer: " + "[" * 50 + "]" * 50, "nested"),
    ],
)
def test_a_file_that_is_not_yaml_names_the_line_and_the_cause(write_deck, line, says):
    deck = load_deck(write_deck(f"id: d\ncards:\n  - id: c\n    question: Q\n    {line}\n{SOUND}"))
    [problem] = deck.problems
    assert (problem.line, says in problem.message) == (5, True), problem


def test_every_fault_of_a_card_is_reported_in_one_run(write_deck):
    deck = load_deck(
        write_deck("""
        id: d
        cards:
          - id: c
            type: math
            vars:
              n: randint(1, m)
              k: 3
            question: <<kk>>
            answer: k / nn
        """)
    )
    assert [problem.line for problem in deck.problems] == [6, 8, 9]
    assert "unknown name 'kk' in the question of d/c. Did you mean 'k'?" in str(deck.problems[1])


def test_text_cut_at_a_hash_is_a_warning_and_a_real_comment_is_not(write_deck):
    text = "id: d\ncards:\n- id: c  # one\n  question: count # of heads\n  answer: A  # two\n"
    deck = load_deck(write_deck(text))
    assert [(problem.line, problem.warning) for problem in deck.problems] == [(4, True)]
    assert len(deck.cards) == 1


def test_what_people_mean_is_allowed(write_deck):
    text = "id: d\ncards:\n- {id: c, type: Text, question: Q, answer: A, "
    text += "tags: one, hints: , reversed: yes}"
    forward, reverse = load_deck(write_deck(text)).cards
    assert (forward.type, forward.tags, forward.hints) == ("text", ["one"], [])
    assert (reverse.name, reverse.question, reverse.answer) == ("d/c#reverse", "A", "Q")


def test_a_windows_file_reads_as_a_plain_one(tmp_path):
    path = tmp_path / "d.yaml"
    path.write_bytes(
        "id: d\r\ncards:\r\n- id: ю\r\n  question: θ?\r\n  answer: A\r\n".encode("utf-8-sig")
    )
    assert [(card.name, card.question) for card in load_deck(path).cards] == [("d/ю", "θ?")]
    path.write_bytes(b"id: d\ntitle: caf\xe9\n")
    assert str(load_deck(path).problems[0]).endswith(":2: this is not UTF-8. Save it as UTF-8.")


def test_aliases_that_blow_up_are_refused(write_deck):
    rows = [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 10)}]" for i in range(1, 12)]
    [problem] = load_deck(write_deck("\n".join(["a0: &a0 lol", *rows]))).problems
    assert "aliases" in problem.message


def test_former_names_cover_the_deck_and_the_siblings(write_deck):
    text = "id: new\nwas: old\ncards:\n- {id: b, was: a, type: cloze, question: '{{c2::x}}'}"
    [card] = load_deck(write_deck(text)).cards
    assert (card.name, card.was) == ("new/b#c2", ["old/a#c2", "old/b#c2", "new/a#c2"])


def test_the_second_card_with_an_id_is_set_aside(write_deck):
    deck = load_deck(write_deck(f"id: d\ncards:\n{SOUND}{SOUND}"))
    assert [card.line for card in deck.cards] == [3]
    assert "also on line 3" in deck.problems[0].message


def test_decks_are_found_in_nested_folders_once_each(write_deck, tmp_path):
    wanted = [write_deck("id: a", "a.YML"), write_deck("id: b", "deep/er/b.yaml")]
    write_deck("id: c", ".git/c.yaml")
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    assert deck_files([tmp_path, wanted[0]]) == wanted


@given(st.text("ab:-[]{},&*!|>'\"#\\?<% \n\té", max_size=40))
def test_no_text_raises_anything_but_a_deck_error(text):
    try:
        assert isinstance(Document("f", text).root, str | list | dict)
    except DeckError as error:
        assert error.problems[0].line >= 1


def test_a_card_may_leave_its_question_to_its_parts_and_share_its_points(write_deck):
    parts = "[{id: a, question: Q, answer: x}, {id: b, question: Q, answer: y}]"
    text = f"id: d\ncards:\n- {{id: c, type: math, symbols: [x, y], points: 5, parts: {parts}}}"
    [card] = load_deck(write_deck(text)).cards
    assert [part.points for part in card.parts] == [2.5, 2.5]
    assert card.parts[1].symbols == {"x": "real", "y": "real"}
    [problem] = load_deck(write_deck(text.replace("id: a", "id: a, points: 2"))).problems
    assert "add up to 3" in problem.message


def test_a_line_split_at_a_comma_gets_one_message(write_deck):
    text = "id: d\ncards:\n- id: c\n  question: Q\n  answer: A\n  vars: {n: randint(1, 9)}"
    [problem] = load_deck(write_deck(text)).problems
    assert "at the comma" in problem.message


@pytest.mark.parametrize(
    ("of_card", "of_first", "points"),
    [("", "", [0.5, 0.5]), ("points: 4", "", [2, 2]), ("", ", points: 1", [1, 1])],
)
def test_parts_share_their_cards_points_unless_they_have_their_own(
    generator_of, of_card, of_first, points
):
    parts = f"[{{id: a, question: q, answer: a{of_first}}}, {{id: b, question: q, answer: b}}]"
    card = generator_of(f"parts: {parts}\n{of_card}").card
    assert [part.points for part in card.parts] == points
