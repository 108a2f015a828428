import base64
import zipfile
from datetime import date, timedelta
from xml.etree import ElementTree

import genanki
import pytest
from anki.collection import DeckIdLimit

from trainer.deck.model import cloze
from trainer.display.markdown.render import media, plain

BOTH_WAYS = "Basic (and reversed card)"
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


@pytest.mark.parametrize("layout", ["newest", "legacy", "collection"])
def test_every_card_and_review_comes_in(anki, imported, run, layout):
    anki.col.media.write_data("a cat.png", PNG)
    anki.col.media.write_data("mew (1).mp3", b"sound")
    picture = anki.add('<img src="a cat.png">', "cat [sound:mew (1).mp3]", deck="Pets::Small")
    pair = anki.add("<b>perro</b>", "dog", kind=BOTH_WAYS, tags=["es::noun", "A1"])
    anki.add("uno", "one", "y", kind="Basic (optional reversed card)")
    anki.add("dos", "two", "", kind="Basic (optional reversed card)")
    anki.add("tres", "three", kind="Basic (type in the answer)")
    blanks = anki.add(r"{{c1::\(x^2\)::power}} and {{c2::y}}", "Extra", kind="Cloze")
    anki.log(picture.cards()[0], 1, 3)
    anki.log(pair.cards()[1], 3, 4, 2)
    anki.log(blanks.cards()[1], 3)
    anki.col.sched.set_due_date([pair.cards()[0].id], "9")  # logs a row that is not a review
    count, package = anki.col.card_count(), anki.export(legacy=layout == "legacy")
    if layout == "collection":
        package = package.with_suffix(".colpkg")
        anki.col.export_collection_package(str(package), include_media=True, legacy=False)

    assert f"Imported {count} cards" in imported(package)

    assert (imported.stats["cards"], imported.stats["reviews"]) == (count, 6) == (9, 6)
    run("check", "out")
    cards = {(card.question, card.sibling): card for card in imported.cards}
    assert imported.state(cards["dog", "reverse"]).reviews == 3
    assert cards["**perro**", ""].tags == ["A1", "es::noun"]
    assert imported.state(cards["**perro**", ""]).due - date.today().toordinal() in (8, 9)
    assert (cards["tres", ""].type, cards["tres", ""].answer) == ("text", "three")
    assert cards["{{c1::$x^2$::power}} and {{c2::y}}", "c2"].solution == "Extra"
    [cat] = [card for card in cards.values() if card.deck == "pets-small"]
    files = media(cat.question) + media(cat.answer)
    assert [(imported.folder / file).read_bytes() for file in files] == [PNG, b"sound"]
    before = imported.snapshot()
    assert "9 unchanged" in imported(package)
    assert (imported.snapshot(), imported.stats["reviews"]) == (before, 6)


def test_a_generated_package_in_the_oldest_layout_may_repeat_a_guid(imported, tmp_path):
    deck = genanki.Deck(1234, "coin")
    for fields in (["1 < 2", "yes"], ["1 < 2", "yes"], ["x<y", "no"]):
        deck.add_note(genanki.Note(genanki.BASIC_MODEL, fields))
    genanki.Package(deck).write_to_file(tmp_path / "made.apkg")
    assert "collection.anki21" not in zipfile.ZipFile(tmp_path / "made.apkg").namelist()
    imported("made.apkg")
    assert imported.pairs == [("1 < 2", "yes"), ("1 < 2", "yes"), ("x<y", "no")]
    assert imported.cards[0].deck == "coin-2"  # the bundled course has a `coin`


@pytest.mark.parametrize(
    ("front", "back", "question", "answer"),
    [
        ("{{A}}", "{{FrontSide}}<hr id=answer>{{B}}", "a", "b"),
        ("<div>{{A}}</div>", "<p>{{A}}</p><hr id='answer'>{{B}}", "a", "b"),
        ("{{kanji:J}}", "{{furigana:J}}<hr id=answer>{{kana:J}}", "日本", "日本(にほん)\nにほん"),
        ("{{#E}}no{{/E}}{{^E}}{{A}}{{#B}}!{{/B}}{{/E}}", "{{text:B}}", "a!", "b"),
        ("{{A}} ({{Subdeck}}, {{Card}})", "{{B}} {{tts en_US:B}}", "a (Deck, T0)", "b"),
        ("<style>p{}</style>{{A}}<script>f('{{B}}')</script>", "{{addon:B}}", "a", "b"),
        ("Loading<script>show(`{{A}}`)</script>", "{{B}}", "Loading\na", "b"),
        (
            "Wait<div hidden>{{A}}</div><script></script>",
            "<script>`{{B}}`</script>",
            "Wait\na",
            "b",
        ),
        ("{{tts en_US:A}}", "{{B}}", "a", "b"),
        ('{{A}}<div style="display:none">{{B}}</div>', "<div hidden>{{B}}</div>", "a", "b"),
        ("{{A}}{{type:B}}", "{{FrontSide}}", "a", "b"),
        ("<p>{{A}}</p>!", "<p>{{A}}</p>\n!\n<hr>{{B}}", "a\n!", "b"),
        ("{{A}}", "{{B}}<script>f('{{kana:J}}')</script>", "a", "b\n日本[にほん]"),
        (
            "<style>span {display: block}</style>{{A}}",
            "<span>{{B}}</span><span>{{kanji:J}}</span>",
            "a",
            "b 日本",
        ),
        ("{{A}}", "{{A}} means {{B}}", "a", "a means b"),
        (
            "<style>.card div.b {display: none}</style>{{A}}<div class=b>{{B}}</div>",
            "{{FrontSide}}<style>.card div.b {display: block}</style>",
            "a",
            "b",
        ),
        ("<style>.night .a {display: none}</style><p class=a>{{A}}</p>", "{{B}}", "a", "b"),
    ],
)
def test_a_template_is_read_as_anki_shows_it(anki, imported, front, back, question, answer):
    anki.note_type("Own", ["A", "B", "E", "J"], (front, back))
    anki.add("a", "<i>b</i>", "<br>", "日本[にほん]", kind="Own")
    imported(anki.export())
    assert [(plain(q), plain(a)) for q, a in imported.pairs] == [(question, answer)]


def test_a_field_that_only_switches_a_script_on_stays_off_a_cloze_card(anki, imported):
    sides = "{{cloze:A}}", "{{cloze:A}}{{B}}<script>f('{{Slowly}}')</script>"
    anki.note_type("Own", ["A", "B", "Slowly"], sides, cloze=True)
    anki.add("{{c1::a}} c", "b", "y", kind="Own")
    imported(anki.export())
    assert imported.cards[0].solution == "b"


@pytest.mark.parametrize("back", ["{{B}}<hr id=answer>{{C}}", "{{C}}<script>f('{{B}}')</script>"])
def test_an_answer_whose_words_the_question_uses_is_kept(anki, imported, back):
    anki.note_type("Own", ["A", "B", "C"], ("{{A}}", back))
    anki.add("Is ice warm, yes or no?", "no", "Feel it.", kind="Own")
    imported(anki.export())
    assert sorted(plain(imported.cards[0].answer).split("\n")) == ["Feel it.", "no"]


def test_a_front_that_shows_the_answers_field_gives_it_away(anki, imported):
    anki.note_type("Own", ["A", "B"], ("{{A}} ({{B}})", "{{B}}"))
    anki.add("Peru", "Lima", kind="Own")
    assert "gives away" in imported(anki.export())


@pytest.mark.parametrize("hint", ["{{hint:H}}", "<details>{{H}}</details>"])
def test_a_hint_stays_hidden(anki, imported, hint):
    anki.note_type("Own", ["A", "B", "H"], ("{{A}}" + hint, "{{FrontSide}}{{B}}"))
    anki.add("a", "b", "h", kind="Own")
    imported(anki.export())
    assert [(c.question, c.answer, c.hints) for c in imported.cards] == [("a", "b", ["h"])]


@pytest.mark.parametrize(
    ("text", "fronts"),
    [
        ("{{c1::a {{c2::b}} c}} d", ["[…] d", "a […] c d"]),
        ("{{c1,2::a}} {{c3::b::hint}}", ["[…] b", "[…] b", "a [hint]"]),
        (r"\(\frac{1}{ {{c1::\sqrt{x} }} }\)", [r"$\frac{1}{ [\text{…}] }$"]),
        ("{{c1::a { b}} {{c2::c}}", ["[…] c", "a { b […]"]),
        (
            "{{c1::}} {{c4::d}} {{c5::never closed",
            ["[…] d {{c5::never closed", "[…] {{c5::never closed"],
        ),
    ],
)
def test_deletions_follow_ankis_rules(anki, imported, text, fronts):
    anki.add(text, kind="Cloze")
    imported(anki.export())
    assert len(imported.cards) == anki.col.card_count()
    shown = [
        cloze.front(c.question, c.sibling) if c.sibling else c.question for c in imported.cards
    ]
    assert sorted(map(str.strip, shown)) == sorted(fronts)


def test_deletions_may_stand_in_several_fields_and_a_left_over_card_is_suspended(anki, imported):
    both = "{{cloze:A}}<br>{{cloze:B}}"
    anki.note_type("Own", ["A", "B"], (both, both), cloze=True)
    note = anki.add("{{c1::a}} {{c3::c}}", "{{c2::b}}", kind="Own")
    anki.change(note, "{{c1::a}} c")
    assert "suspended" in imported(anki.export())
    assert [card.sibling for card in imported.cards] == ["c1", "c2", ""]
    assert [imported.state(card).suspended for card in imported.cards] == [False, False, True]


def test_an_occlusion_is_drawn_with_its_mask(anki, imported):
    anki.col.media.write_data("map.png", PNG)
    shapes = (
        "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.4:oi=1}}<br>"
        "{{c2::image-occlusion:ellipse:left=.5:top=.5:rx=.1:ry=.2:oi=1}}"
    )
    anki.add(shapes, '<img src="map.png">', "Rivers", kind="Image Occlusion")
    imported(anki.export())
    _, second = imported.cards
    drawing, revealed = (
        ElementTree.parse(imported.folder / media(side)[0]).getroot()
        for side in (second.question, second.answer)
    )
    [(picture, other, asked)] = drawing
    assert (picture.get("href"), other.get("x"), asked.get("cy")) == ("map.png", "0.1", "0.7")
    assert (drawing.get("viewBox"), asked.get("fill")) == ("0 0 1 1", "#e55")
    assert "fill-opacity" in revealed[0][2].attrib and "fill-opacity" not in asked.attrib
    assert second.question.startswith("Rivers")
    imported.run("export", "--decks", "out", "-o", "ours.apkg")
    with zipfile.ZipFile("ours.apkg") as package:
        assert b"data:image/png;base64," + base64.b64encode(PNG) in package.read("0")


def test_the_occlusion_add_ons_mask_is_laid_over_its_picture(anki, imported):
    files = {"Image": "map.svg", "Question Mask": "q.svg", "Answer Mask": "a.svg"}
    for name in files.values():
        anki.col.media.write_data(name, b'<svg width="300" height="900"></svg>')
    anki.note_type("IO", files, ("{{Question Mask}}{{Image}}", "{{Answer Mask}}{{Image}}"))
    anki.add(*(f'<img src="{name}" />' for name in files.values()), kind="IO")
    imported(anki.export())
    for side, mask in zip(imported.pairs[0], ("q.svg", "a.svg"), strict=True):
        [path] = media(side)
        drawing = ElementTree.parse(imported.folder / path).getroot()
        assert drawing.get("viewBox") == "0 0 300 900"
        assert [layer.get("href") for layer in drawing[0]] == ["map.svg", mask]


def test_the_multiple_choice_add_on_does_not_give_its_answer_away(anki, imported):
    fields = ["Question", "Q_1", "Q_2", "Q_3", "Answers"]
    anki.note_type("MC", fields, ('{{Question}}<p class="hidden">{{Answers}}</p>', "{{Answers}}"))
    anki.add("Which barks?", "cat", "dog", "", "0 1", kind="MC")
    imported(anki.export())
    assert imported.pairs == [("Which barks?\n\n- cat\n- dog", "dog")]


def test_a_shared_decks_logo_and_row_of_tags_are_left_off(anki, imported):
    footer = '<a href="#"><img src="_logo.png"></a>{{#Tags}}<p>{{clickable::Tags}}</p>{{/Tags}}'
    anki.note_type("Shared", ["Q", "A"], ("{{Q}}" + footer, "{{A}}" + footer))
    anki.add("a", "b", kind="Shared", tags=["Step1::Heart"])
    imported(anki.export())
    assert (imported.pairs, imported.cards[0].tags) == ([("a", "b")], ["Step1::Heart"])


def test_each_card_goes_to_its_home_deck(anki, imported):
    pair = anki.add("a", "b", kind=BOTH_WAYS, deck="C++")
    blanks = anki.add("{{c1::x}} {{c2::y}}", kind="Cloze", deck="日本語::漢字")
    anki.col.set_deck([pair.cards()[1].id, blanks.cards()[1].id], anki.col.decks.id("C--"))
    anki.col.sched.rebuild_filtered_deck(anki.col.decks.new_filtered("Cram"))
    imported(anki.export())
    assert sorted((card.deck, card.question) for card in imported.cards) == [
        ("c", "b"),
        ("c", "x {{c2::y}}"),
        ("c-plus-plus", "a"),
        ("日本語-漢字", "{{c1::x}} y"),
    ]


def test_a_schedule_without_a_log_and_a_suspension_carry_over(anki, imported):
    card = anki.add("a", "b").cards()[0]
    due = anki.col.sched.today + 20
    anki.col.db.execute("UPDATE cards SET type = 2, queue = -1, ivl = 50, due = ?", due)
    imported(anki.export())
    state = imported.state(imported.cards[0])
    assert (state.stability, state.suspended, imported.stats["reviews"]) == (50, True, 0)
    assert date.fromordinal(state.due) - date.today() in (timedelta(19), timedelta(20))
    anki.col.sched.unsuspend_cards([card.id])
    imported(anki.export())
    assert not imported.state(imported.cards[0]).suspended


def test_a_card_that_anki_was_told_to_forget_is_new(anki, imported):
    card = anki.add("a", "b").cards()[0]
    anki.log(card, 3, 3)
    anki.col.sched.schedule_cards_as_new([card.id])
    imported(anki.export())
    assert (imported.stats["new"], imported.stats["reviews"]) == (1, 2)


def test_changes_in_anki_keep_names_and_progress(anki, imported):
    pair = anki.add("a", "b", kind=BOTH_WAYS)
    blanks = anki.add("{{c1::x}} y", kind="Cloze")
    anki.log(pair.cards()[1], 3, 3)
    imported(anki.export())
    names = [card.name for card in imported.cards]
    anki.change(pair, "A", "B")
    anki.change(blanks, "{{c1::x}} {{c2::y}}")
    anki.log(pair.cards()[1], 4)
    anki.col.set_deck([pair.cards()[1].id], anki.col.decks.id("Elsewhere"))
    imported(anki.export())
    assert [card.name for card in imported.cards] == [*names, names[2].replace("#c1", "#c2")]
    assert (imported.pairs[1], imported.state(imported.cards[1]).reviews) == (("B", "A"), 3)
    imported(anki.export(limit=DeckIdLimit(anki.col.decks.id("Elsewhere"))))
    assert (imported.stats["cards"], imported.stats["reviews"]) == (4, 3)


def test_a_reverse_that_stops_mirroring_takes_its_progress_along(anki, imported):
    anki.log(anki.add("a", "b", kind=BOTH_WAYS).cards()[1], 3, 3)
    imported(anki.export())
    model = anki.col.models.by_name(BOTH_WAYS)
    model["tmpls"][1]["qfmt"] = "Say {{Back}}"
    anki.col.models.update_dict(model)
    imported(anki.export())
    assert imported.pairs == [("a", "b"), ("Say b", "a")]
    assert (imported.state(imported.cards[1]).reviews, imported.stats["reviews"]) == (2, 2)


def test_whatever_a_field_holds_the_deck_passes_check(anki, imported, run):
    fields = ["$5 or $10", "a << b >> {{c}}", "# x: *y* _z_", "\x1b[2Jq\x85r", r"\(\nosuch{x\)"]
    fields += ["w" * 200_000, "<div>" * 3000 + "deep", "- [x]", "<img src=gone.png>", "&#xFDD4;"]
    fields += [f'<img src="data:image/png;base64,{base64.b64encode(PNG * 3000).decode()}">']
    for field in fields:
        anki.add(field, field)
    anki.add("no back", "")
    anki.change(anki.add("soon empty", "b"), "")
    said = imported(anki.export())
    assert len(imported.cards) == len(fields) + 2
    assert "gone.png" in said and "cut at 100,000" in said and "\x1b" not in said
    assert [file.read_bytes() for file in imported.folder.glob("media/*")] == [PNG * 3000]
    run("check", "out")


def test_a_cloze_note_that_loses_its_deletions_leaves_no_stale_entry(anki, imported):
    note = anki.add("{{c1::x}} {{c2::y}}", kind="Cloze")
    for text in ("{{c1::x}} {{c2::y}}", "x y", "{{c2::<img src=a.png>}}", "{{c1::x}} {{c2::y}}"):
        anki.change(note, text)
        imported(anki.export())
        assert len(imported.cards) == 2


DRAWING = '<svg viewBox="0 0 2 1"><circle id="circle"/><text>&nbsp;north</text></svg>'
PAINT = '<script>document.getElementById("{{Shape}}").style.fill = "red"</script>'


def test_a_drawing_is_kept_with_the_part_that_a_script_picks_out(anki, imported):
    ask, where = "Which is red? {{type:Shape}}" + DRAWING, "{{Shape}}: where?" + DRAWING
    templates = (ask + PAINT, "{{FrontSide}}<hr id=answer>{{Shape}}"), (where, where + PAINT)
    anki.note_type("Map", ["Shape"], *templates)
    anki.add("circle", kind="Map")
    assert "scripts" in imported(anki.export())
    named, located = imported.cards
    assert "circle" not in named.question and named.answer == "circle"
    sides = named.question, located.question, located.answer
    drawings = [ElementTree.parse(imported.folder / media(side)[0]).getroot() for side in sides]
    painted = [each.findtext("{*}style", "").startswith('[id="circle"]') for each in drawings]
    assert painted == [True, False, True]
    assert not any(state.suspended for state in imported.states().values())


@pytest.mark.parametrize(
    ("front", "reason"),
    [("{{A}}<br>{{B}}", "gives away"), ("Which?<script>draw('{{B}}')</script>", "only a script")],
)
def test_a_card_that_cannot_be_asked_is_suspended_until_it_is_mended(anki, imported, front, reason):
    anki.note_type("Own", ["A", "B"], (front, "{{B}}"))
    anki.add("Which?", "Lima", kind="Own")
    assert reason in imported(anki.export())
    assert imported.state(imported.cards[0]).suspended
    file = imported.edit("Which?", "Which city?")
    file.write_text(file.read_text().replace("      Lima\n", ""))
    assert reason not in imported(anki.export())
    assert not imported.state(imported.cards[0]).suspended


@pytest.mark.parametrize(
    ("field", "lost"),
    [
        ("<ol type=a><li>b</li></ol>", "the numbering of a list"),
        ("<ol><li value=7>b</li></ol>", "the numbering of a list"),
        ('a <span style="text-decoration: line-through">b</span>', "the line through some text"),
        ('a<span style="vertical-align: super">2</span>', "the raising or lowering of some text"),
        ("<input type=checkbox checked> a", "the text or tick in a box"),
        ("<pre>a <img src=in-code.png></pre>", "in-code.png"),
        ('a <div style="background: url(behind.png)">b</div>', "behind.png"),
    ],
)
def test_what_a_card_loses_is_listed(anki, imported, field, lost):
    anki.col.media.write_data(lost, PNG)
    anki.add("Question", field)
    said = imported(anki.export())
    assert f"{imported.cards[0].name} lacks “{lost}”" in said and "Nothing was left" not in said


@pytest.mark.parametrize(
    ("front", "is_listed"),
    [
        ("Translate the underlined word: der <u>Hund</u>", True),
        ('What is the word in red?<br>der <font color="red">Hund</font>', True),
        ('What do <font color="red">red</font> cells carry?', False),
    ],
)
def test_a_colour_or_underlining_is_listed_if_the_question_needs_it(
    anki, imported, front, is_listed
):
    anki.add(front, "dog")
    assert ("the colour or underlining" in imported(anki.export())) == is_listed


def test_words_that_a_style_adds_are_listed(anki, imported):
    css = '.a::before {content: "The opposite of "}'
    anki.note_type("Own", ["A", "B"], ("<p class=a>{{A}}</p>", "{{B}}"), css=css)
    anki.add("hot", "cold", kind="Own")
    assert "every card of “Own”" in imported(anki.export())


def test_a_typed_answer_may_ignore_accents(anki, imported):
    anki.note_type("Own", ["A", "B"], ("{{A}} {{type:nc:B}}", "{{B}}"))
    anki.add("pupil", "élève", kind="Own")
    imported(anki.export())
    assert sorted(imported.cards[0].accept) == ["eleve", "elève", "éleve"]


def test_macros_reach_a_formula_from_the_template_and_the_other_side(anki, imported):
    anki.note_type("Own", ["A", "B"], (r"\(\def\F{\alpha}\){{A}}", "{{B}}"))
    anki.add(r"\(\newcommand{\G}{\beta} \F\)?", r"\(\F + \G\)", kind="Own")
    imported(anki.export())
    assert [(plain(q), plain(a)) for q, a in imported.pairs] == [("α?", "α + β")]


def test_two_packages_with_one_note_give_the_later_text_and_all_the_reviews(anki, imported):
    note = anki.add("a", "b")
    anki.log(note.cards()[0], 3, 3)
    earlier = anki.export().rename("earlier.apkg")
    anki.col.db.execute("DELETE FROM revlog")
    anki.change(note, "a", "c")
    anki.log(note.cards()[0], 4)
    imported(earlier, anki.export())
    assert (imported.pairs, imported.stats["reviews"]) == ([("a", "c")], 3)
