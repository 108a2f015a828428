from datetime import date
from pathlib import Path

import pytest

from trainer.display.markdown.render import media

FENCE = "```cpp\nstd::vector<int> v;\n\n?\nQ: a == b ==c==\n```"

PAIRS = {
    "a::b": [("a", "b")],
    "a:::b": [("a", "b"), ("b", "a")],
    "**Why?** ::: Because.": [("**Why?**", "Because.")],
    "a\nb\n?\nc\nd\n\nprose": [("a  \nb", "c  \nd")],
    "# Title\na\n??\nb": [("a", "b"), ("b", "a")],
    "## Why\n?\n\nb\n\nc\n?\nd\ne\n?\nf": [("Why", "b"), ("c", "d"), ("e", "f")],
    "\ufeff---\r\ntitle: x::y\r\n---\r\n- a::b\r\n1. [ ] c :: d\r\n": [("a", "b"), ("c", "d")],
    f"Code?\n?\n{FENCE}": [("Code?", FENCE)],
    f"{FENCE}\n\n`a::b` $x::y$ http://[::1]/ [due:: now]\n\n    a::b\n\nq::a": [("q", "a")],
    "What is `arn:aws:s3:::b`? ::: An $a::b$": [("What is `arn:aws:s3:::b`?", "An $a::b$")],
    "What is std::vector? ::: A list::like thing": [("What is std::vector?", "A list::like thing")],
    "Tea costs $5::or $6\nCoffee::$7": [("Tea costs $5", "or $6"), ("Coffee", "$7")],
    "Sum?\n?\n$$\na\n\n?\nb\n$$": [("Sum?", "$$\na\n\n?\nb\n$$")],
    "> [!note] Title\n> a::b\n>\n> c\n> ?\n> d": [("a", "b"), ("c", "d")],
    "| x | y |\n|-|-|\n| a::b | c |": [("a", "b")],
    "- Parts::\n  - one\n  - two\n- c::d": [("Parts", "- one\n- two"), ("c", "d")],
    "<!-- a::b -->\n%%\nc::d\n%%\n[[Note|e]]::[[f]] ^a1b2c3": [("e", "f")],
    "::: warning\ntext\n:::\n\na::b": [("a", "b")],
    "Q: a\nb\nA: c\n\n> d\n\n---\nprose\nQ: e\nA:\nf\n\ng::h": [
        ("a  \nb", "c\n\n> d"),
        ("e", "f"),
        ("g", "h"),
    ],
    f"**Q:** a\n\n**A:**\n{FENCE}\n# Next\nQ: b? A: c": [("a", FENCE), ("b?", "c")],
    "a\n?\nb\n\nc\n+++\nd::e<br>`<br>`": [("a", "b\n\nc"), ("d", "e  \n`<br>`")],
    "a\n?\nSo:\n\n- b\n\nQ: c\nA: d\nE? ::: f What g? ::: h": [
        *[("a", "So:\n- b"), ("c", "d")],
        *[("E?", "f"), ("What g?", "h")],
    ],
    "• Penalty? ::: L2 (ridge) Laplace gives what? ::: L1 For Beta priors, what? ::: x": [
        *[("Penalty?", "L2 (ridge)"), ("Laplace gives what?", "L1")],
        ("For Beta priors, what?", "x"),
    ],
    "A? ::: One. Two. Suppose i.i.d. Gaussian data. Is it biased? Why? ::: No.": [
        ("A?", "One. Two."),
        ("Suppose i.i.d. Gaussian data. Is it biased? Why?", "No."),
    ],
    f"Mode?\n::: 1/2\n\nWhy? ::: {'so ' * 20}and\nso on.": [
        ("Mode?", "1/2"),
        ("Why?", "so " * 20 + "and so on."),
    ],
    "Why? (2 marks) ::: So.\nQ1: a\nA1: b": [("Why? (2 marks)", "So."), ("a", "b")],
    "author:: Darwin\n\nUse std::cout or arn:aws:s3:::b here.\n\na::b": [("a", "b")],
    "As\xa0pasted?\u200b\xa0:::\xa0b": [("As pasted?\u200b", "b")],
    "date:: fecha\ndog:: perro": [("date", "fecha"), ("dog", "perro")],
    "Power::x ^n": [("Power", "x ^n")],
    "Root of 49\n?\n- 7": [("Root of 49", "* 7")],
    "Both?\n?\nx = 1\n-y = 2": [("Both?", "x = 1  \n-y = 2")],
    "Warmer?\n\n| a | b |\n|-|-|\n?\nb\n\n![](https://example.org/b.png)\n\nprose": [
        ("Warmer?\n\n| a | b |\n|-|-|", "b\n\n[picture](https://example.org/b.png)")
    ],
    "a::b ^q1\nc::d ^A1b2\ne::x ^2": [("a", "b"), ("c", "d"), ("e", "x ^2")],
    "![](https://example.org/a.png)\n\nWhat?\n?\nb\n\n- other": [
        ("[picture](https://example.org/a.png)\n\nWhat?", "b")
    ],
    "- Notes\n  colour:: red\n  owner:: Ann\n- dog:: perro": [("dog", "perro")],
    "H<sub>2</sub>O::<b>water</b>": [("H₂O", "**water**")],
    "- Liver? #card\n  id:: 64f0c0de\n  colour:: red\n\t- Glycogen\n- Parts #card\n\t- a\n\t- b": [
        ("Liver?", "Glycogen"),
        ("Parts", "- a\n- b"),
    ],
    "What does Box::new do?::Allocates": [("What does Box::new do?", "Allocates")],
    "if(x==1||y==2) is C.\n\n- Read (due:: Monday)\n\na::b": [("a", "b")],
    "**Q1.** a\n**A1.** b\n\n谢谢\n？\nthanks": [("a", "b"), ("谢谢", "thanks")],
    "- Bone? #card #[[human body]]\n\t- Femur": [("Bone?", "Femur")],
    'a::<span style="color: red">b <b>c</b></span>': [("a", "b **c**")],
    "Header::#include <stdio.h>": [("Header", "#include <stdio.h>")],
    "Q: Which?\nA: std::map": [("Which?", "std::map")],
    "Why $x$? ::: It is 0.5, e.g. Here. Two. What is $y$? ::: $z$. How? ::: So.": [
        ("Why $x$?", "It is 0.5, e.g. Here. Two."),
        ("What is $y$?", "$z$."),
        ("How?", "So."),
    ],
}

CLOZES = {
    "The ==a== and ==$b$==, if x == y == z.": "The {{c1::a}} and {{c2::$b$}}, if x == y == z.",
    "==2;;a;;hint== ==b==^[tip][^2]": "{{c2::a::hint}} {{c2::b::tip}}",
    r"C: [a] in $\[0, 1\]$, [b](c.md) and [d]": "{{c1::a}} in $[0, 1]$, [b](c.md) and {{c2::d}}",
    r"C: A list is \[1, 2\] in [Python].": "A list is [1, 2] in {{c1::Python}}.",
    "C: $2 + [3] = 5$ is [odd].": "$2 + {{c1::3}} = 5$ is {{c2::odd}}.",
    r"C: Molarity is [$\[A\]$].": "Molarity is {{c1::$[A]$}}.",
    r"C: $\sqrt[3]{8} = [2]$, `a[0]`": r"$\sqrt[3]{8} = {{c1::2}}$, `a[0]`",
    "- The heart has {{cloze four}} chambers. #card": "The heart has {{c1::four}} chambers.",
    "==`a::b`== c": "{{c1::`a::b`}} c",
    "C: $1 + 1 = [2]$": "$1 + 1 = {{c1::2}}$",
    "# Title\nAs in {{c1::Anki::app}}.": "As in {{c1::Anki::app}}.",
    "Use ==std::map== or ==a}==": r"Use {{c1::std:\:map}} or {{c2::a\}}}",
}


@pytest.mark.parametrize("text", PAIRS, ids=range(len(PAIRS)))
def test_cards_are_found(imported, text):
    imported.text(text)
    assert imported.pairs == PAIRS[text]


@pytest.mark.parametrize("text", CLOZES, ids=range(len(CLOZES)))
def test_deletions_are_found(imported, text):
    imported.text(text)
    assert {card.question for card in imported.cards} == {CLOZES[text]}


def test_what_was_split_or_left_out_is_said_with_its_line(imported):
    said = imported.text("a? ::: b. C? ::: d.\n\nhalf::\n\nQ: alone\n\nC: no blank\n\na?::b.")
    for line, reason in [(1, "split"), (3, "no answer"), (7, "no [hidden"), (9, "a copy")]:
        assert f"notes.md:{line}" in said and reason in said
    assert "Imported 2 cards" in said and "trainer review --decks out" in said


def test_tags_name_decks_and_tag_cards(imported):
    imported.text(
        "---\ntags:\n  - flashcards/Bio\n  - exam\n---\na::b #hard\n\n#flashcards/Chem/Acids #ph\n"
        "c::d\n#flashcards/Own e::f\nColour::#fff\nC# or F#::track #12"
    )
    assert sorted(
        (card.question, card.deck, card.tags, card.answer) for card in imported.cards
    ) == [
        ("C# or F#", "chem-acids", ["exam", "ph"], "track #12"),
        ("Colour", "chem-acids", ["exam", "ph"], "#fff"),
        ("a", "bio", ["exam", "hard"], "b"),
        ("c", "chem-acids", ["exam", "ph"], "d"),
        ("e", "own", ["exam", "ph"], "f"),
    ]


def test_schedule_comments_seed_each_sibling(imported):
    imported.text(
        "a:::b\n<!--SR:!2021-08-20,13,290!2021-09-01,4,250-->\n"
        "c::d <!--SR:2021-10-01,2,270-->\ne::f\n\n"
        "==g== ==h==\n<!--SR:!2000-01-01,1,250!2021-11-05,30,250-->"
    )
    states = map(imported.state, imported.cards)
    assert [s.due and (str(date.fromordinal(s.due)), s.stability) for s in states] == [
        *[("2021-08-20", 13), ("2021-09-01", 4), ("2021-10-01", 2)],
        *[None, None, ("2021-11-05", 30)],
    ]
    assert "SR:" not in str(imported.pairs)


def test_a_folder_of_notes_comes_with_its_pictures(imported):
    files = {
        "vault/Bio/Cells.md": "![[cell 1.png|200]]::![x](../files/cell%201.png)",
        "vault/files/cell 1.png": "picture",
        "vault/hash.md": '---\nname = "Medicine"\n---\nQ: a\nA: b',
        "vault/.trash/old.md": "gone::gone",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    Path("vault/broken.md").write_bytes(b"\xff\xfe")
    assert "broken.md" in imported("vault")
    cells, medicine = imported.cards
    assert (cells.deck, medicine.deck) == ("bio-cells", "medicine")
    assert media(cells.question) == media(cells.answer) == ["media/cell 1.png"]


def test_the_users_deck_folder_is_the_default(run):
    Path("mine.md").write_text("a::b")
    assert "--decks" not in run("import", "mine.md")
    assert run("list", "mine").startswith("mine/a-")


def test_a_wildcard_that_the_shell_left_alone_names_files(imported):
    for name in "ab":
        Path(f"{name}.md").write_text(f"{name}::x{name}")
    assert "2 added" in imported("*.md")


def test_an_fsrs_comment_gives_stability_and_difficulty(imported):
    entry = "!fsrs,2021-06-01T12:00:00.000Z,180,%s,2,9,0,0,2020-12-03T12:00:00.000Z"
    imported.text(f"a:::b\n<!--SR:{entry % '180.4,5.5'}{entry % '12,7'}-->")
    states = [(s.stability, s.difficulty, s.due - s.last_day) for s in imported.states().values()]
    assert states == [(180.4, 5.5, 180), (12, 7, 180)]


def test_an_embedded_note_and_a_cell_beyond_its_table_are_listed(imported):
    said = imported.text("a::![[Other note]]\n\nb\n?\n| c |\n|-|\n| d | surplus |")
    assert "contents of Other note" in said and "lacks “surplus”" in said


def test_a_drawings_banner_is_no_card(imported):
    Path("sketch.md").write_text("---\nexcalidraw-plugin: parsed\n---\n==Open this as a drawing.==")
    assert "no card was found" in imported("sketch.md", status=1)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("![[Heart#Valves|these]]", "Heart#Valves"),
        ("((64f0c0de-0000-4000-8000-000000000001))", "64f0c0de"),
        ("Lima[^a]\n\n[^a]: Since 1535", "[^a]"),
    ],
)
def test_text_that_a_card_takes_from_elsewhere_is_listed(imported, written, name):
    assert f"the contents of {name}" in imported.text(f"What?::{written}")
    assert "the contents of" not in imported.text(f"What?::`{written.splitlines()[0]}`")


def test_tags_at_the_foot_are_for_the_whole_note(imported):
    imported.text("a::b\n\nc::d\n\n#flashcards/Bio\n#exam")
    assert [(card.deck, card.tags) for card in imported.cards] == [("bio", ["exam"])] * 2


def test_logseqs_schedule_is_started_from(imported):
    imported.text(
        "- a #card\n  card-last-interval:: 11.2\n  card-ease-factor:: 2.8\n"
        "  card-next-schedule:: 2024-02-03T00:00:00.000Z\n\t- b"
    )
    state = imported.states()["a"]
    assert (state.stability, date.fromordinal(state.due)) == (11, date(2024, 2, 3))
