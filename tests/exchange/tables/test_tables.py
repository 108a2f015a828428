import pytest

from trainer.display.markdown.render import plain

SAME = [
    'a,"b, c"\nd,e\n',
    "a\tb, c\r\nd\te",
    "\ufeffa;b, c\n;\n\nd;e\n",
    'My words\n\nBack,Front\n"b, c",a\ne,d',
    '"Term", "Definition"\n"a", "b, c"\n"d", "e"',
    "#separator:Pipe\n#html:true\na|b,&nbsp;c\n<div>d</div>|e",
    '#separator:Comma,,\n#html:false,,\na,"b, c",\nd,e,',
    "Vorderseite;Rückseite\na;b, c\nd;e",
    "Questions\tAnswers\na\tb, c\nd\te",
    "Spanish\tEnglish\na\tb, c\nd\te",
    "sep=;\na;b, c\nd;e",
]


@pytest.mark.parametrize("text", SAME, ids=range(len(SAME)))
def test_a_table_reads_alike_however_it_was_saved(imported, text):
    imported.text(text, "words.csv")
    assert imported.pairs == [("a", "b, c"), ("d", "e")]


def test_quizlet_quotes_nothing_and_its_text_is_not_markup(imported):
    rows = [
        ('"Hello" she said', '5" nail'),
        ('"open', "2*3*4 <b> $5 or $6"),
        ("# one", "a_b_ [x](y) &amp;"),
        ("#hashtag", r"C:\new\[x]"),
    ]
    imported.text("\n".join(map("\t".join, rows)), "quizlet.txt")
    assert [(plain(q), plain(a)) for q, a in imported.pairs] == rows


def test_ankis_header_names_the_columns(imported):
    head = (
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        "#tags column:6\n"
    )
    imported.text(
        head + '"g#1"\tBasic (and reversed card)\tA::B\t<b>a</b>\t"b\nc"\tx y\n'
        "g2\tCloze\tA::B\t{{c1::d}} {{c2::e}}\tmore\t\n",
        "anki.txt",
    )
    before = imported.cards
    assert [(card.deck, card.sibling) for card in before] == [
        ("a-b", sibling) for sibling in ("", "reverse", "c1", "c2")
    ]
    assert (before[0].question, before[0].tags, before[2].solution) == ("**a**", ["x", "y"], "more")
    imported.text(head + '"g#1"\tBasic (and reversed card)\tA::B\tnew\tall new\t\n', "anki.txt")
    assert [card.name for card in imported.cards] == [card.name for card in before]
    assert imported.pairs[0] == ("new", "all new")


def test_a_third_column_is_tags_and_half_a_row_is_named(imported):
    said = imported.text('a,b,x y\nalone\n,back\nc,d,"big cats, pets"', "words.csv")
    assert [card.tags for card in imported.cards] == [["x", "y"], ["big-cats", "pets"]]
    assert "words.csv:2" in said and "words.csv:3" in said


def test_a_row_that_commas_have_widened_is_kept_whole_and_named(imported):
    said = imported.text(
        "Peru,Lima\nUSA,Washington, D.C.\nkm,1,000,000\nChile,Santiago,geo", "a.csv"
    )
    assert [answer for _, answer in imported.pairs] == [
        "Lima",
        "Washington, D.C.",
        "1,000,000",
        "Santiago",
    ]
    assert [line for line in range(1, 5) if f"a.csv:{line}" in said] == [2, 3, 4]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("USA,Washington, D.C.\nkm,1,000", [("USA", "Washington, D.C."), ("km", "1,000")]),
        ("Paris, France,city\nLima,town", [("Paris, France", "city"), ("Lima", "town")]),
        ("10 x 20,200,maths\nowl, Eule, birds", [("10 x 20", "200"), ("owl", "Eule")]),
    ],
)
def test_a_comma_within_text_is_told_from_one_before_tags(imported, text, pairs):
    imported.text(text, "a.csv")
    assert imported.pairs == pairs


def test_a_cognate_in_a_word_list_is_named_and_stays_in_play(imported):
    said = imported.text("perro,dog\ngato,cat\nhotel,hotel\nCapital? Lima,Lima", "words.csv")
    assert [q for q, state in imported.states().items() if state.suspended] == ["Capital? Lima"]
    assert "cognate" in said and "words.csv:3" in said


def test_a_third_column_of_sentences_is_no_tags(imported):
    imported.text("gehen\tto go\tWir gehen heim.", "words.tsv")
    assert [(card.solution, card.tags) for card in imported.cards] == [("Wir gehen heim.", [])]


def test_columns_of_options_stand_under_their_question(imported):
    imported.text("Question,A,B,C,Answer\nWhich barks?,cat,dog,,B", "quiz.csv")
    assert imported.pairs == [("Which barks?  \n(A) cat  \n(B) dog", "B")]


def test_a_column_called_type_is_kept_like_any_other(imported):
    imported.text("Word,Meaning,Type\nperro,dog,noun", "words.csv")
    assert imported.cards[0].solution == "noun"
