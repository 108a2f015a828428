import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from trainer.authoring.check.check_decks import check
from trainer.deck.catalogue import cache, load, read_files
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.errors import InputError

VERBS = """
    id: verbs
    order: 2
    cards:
      - {id: go, question: Aller, answer: To go, tags: [motion], reversed: true}
      - {id: be, question: ÊTRE, answer: To be, was: [exist]}
"""
NOUNS = """
    id: nouns
    title: Nouns
    order: 1
    cards:
      - {id: car, question: Voiture, answer: Car, tags: [motion]}
      - {id: gap, type: cloze, question: "{{c1::Le}} {{c2::chat}}", was: [hole]}
"""
ALL = ["nouns/car", "nouns/gap#c1", "nouns/gap#c2", "verbs/go", "verbs/go#reverse", "verbs/be"]


@pytest.fixture
def decks(write_deck):
    write_deck(VERBS, "decks/a.yaml")
    return write_deck(NOUNS, "decks/b.yaml").parent


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files parsed so far."""
    files, real = [], read_files.cut
    monkeypatch.setattr(read_files, "cut", lambda f: files.append(f[-6:]) or real(f))
    return files


def names(entries):
    return [entry.name for entry in entries]


def test_cards_come_in_teaching_order_and_equal_what_the_loader_gives(decks):
    Catalogue([decks])
    catalogue = Catalogue([decks])
    loaded = load.load_deck(decks / "b.yaml").cards + load.load_deck(decks / "a.yaml").cards
    assert names(catalogue.entries()) == ALL
    assert list(catalogue.cards()) == loaded
    assert [(d.id, d.title, d.cards) for d in catalogue.decks()] == [
        ("nouns", "Nouns", 3),
        ("verbs", "verbs", 3),
    ]


def test_the_bundled_course_survives_the_cache():
    from trainer.deck.catalogue.deck_files import deck_files

    files = [load.load_deck(file) for file in deck_files()]
    catalogue = Catalogue()
    assert {c.name: c for c in catalogue.cards()} == {c.name: c for f in files for c in f.cards}
    assert {x.id: x for x in catalogue.lessons()} == {x.id: x for f in files for x in f.lessons}


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (["verbs"], ALL[3:]),
        (["nouns/gap"], ALL[1:3]),
        (["nouns/hole"], ALL[1:3]),
        (["verbs/go#reverse"], ["verbs/go#reverse"]),
        (["tag:motion"], ["nouns/car", "verbs/go", "verbs/go#reverse"]),
        (["verbs/be", "nouns", "nouns/car"], ["verbs/be", *ALL[:3]]),
    ],
)
def test_filters_are_a_union_in_the_order_given(decks, filters, expected):
    assert names(Catalogue([decks]).entries(filters)) == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("verb", "verbs"),
        ("motion", "tag:motion"),
        ("tag:moton", "tag:motion"),
        ("car", "nouns/car"),
        ("nuons/car", "nouns/car"),
    ],
)
def test_a_filter_that_matches_nothing_gets_a_suggestion(decks, typed, meant):
    with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
        Catalogue([decks]).entries(["nouns", typed])


def test_a_card_is_found_by_its_name_or_a_former_one(decks):
    catalogue = Catalogue([decks])
    assert catalogue.card("verbs/exist").name == "verbs/be"
    assert catalogue.card("nouns/hole#c2").name == "nouns/gap#c2"
    assert catalogue.card("verbs/go").question == "Aller"
    with pytest.raises(InputError, match="nouns/gap#c1, nouns/gap#c2"):
        catalogue.card("nouns/gap")
    for name in ("verbs", "verbs/\udcff", ""):
        with pytest.raises(InputError, match="There is no card"):
            catalogue.card(name)


def test_search_wants_every_word_in_any_case_and_takes_symbols_literally(decks):
    catalogue = Catalogue([decks])
    assert names(catalogue.search("être")) == ["verbs/be"]
    assert names(catalogue.search("tag:motion to")) == ["verbs/go", "verbs/go#reverse"]
    assert names(catalogue.search("", limit=2)) == ALL[:2]
    assert catalogue.search("% '") == []


def test_completion_offers_decks_and_tags_then_cards(decks):
    catalogue = Catalogue([decks])
    assert catalogue.filters_starting("") == ["nouns", "verbs", "tag:motion"]
    assert catalogue.filters_starting("verbs/g") == ["verbs/go", "verbs/go#reverse"]


def test_files_may_share_a_deck_and_hold_only_lessons(decks, write_deck):
    lesson = (
        "id: verbs\ntitle: Verbs\nlessons: [{id: intro, title: Hi, steps: [{title: A, text: B}]}]"
    )
    write_deck(lesson, "decks/c.yaml")
    write_deck(lesson, "decks/d.yaml")
    catalogue = Catalogue([decks])
    assert (catalogue.decks()[1].title, catalogue.decks()[1].cards) == ("Verbs", 3)
    assert catalogue.lesson("intro").file.endswith("c.yaml")
    assert [(p.file[-6:], p.line) for p in catalogue.problems()] == [("d.yaml", 3)]
    with pytest.raises(InputError, match="Did you mean 'intro'"):
        catalogue.lesson("intor")


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("id: be", "duplicate card"),
        ("id: go, reversed: true", "duplicate card"),
        ("id: live, was: [exist]", "also in the `was:` of verbs/be"),
        ("id: exist", "a former name of verbs/be"),
    ],
)
def test_a_contested_name_stays_with_its_first_owner(decks, write_deck, card, message):
    write_deck(f"id: verbs\ncards:\n  - {{{card}, question: Q, answer: A}}", "decks/c.yaml")
    catalogue = Catalogue([decks])
    [problem] = catalogue.problems()
    assert (problem.file[-6:], problem.line) == ("c.yaml", 3)
    assert message in problem.message
    assert "a.yaml:" in problem.message
    assert names(catalogue.entries()) == ALL
    assert check([decks]).problems == [problem]


def test_only_changed_files_are_parsed_again(decks, parsed):
    catalogue = Catalogue([decks])
    parsed.clear()
    (decks / "a.yaml").touch()
    catalogue.refresh()
    assert parsed == []
    (decks / "b.yaml").write_text("id: nouns\ncards: [{id: dog, question: Chien, answer: Dog}]")
    catalogue.refresh()
    assert (parsed, names(catalogue.entries())) == (["b.yaml"], ["nouns/dog", *ALL[3:]])
    (decks / "b.yaml").unlink()
    assert names(Catalogue([decks]).entries()) == ALL[3:]


def test_an_edit_that_leaves_the_stamp_unchanged_is_seen(decks, monkeypatch):
    file, real = decks / "a.yaml", os.stat
    frozen = real(file)
    monkeypatch.setattr(os, "stat", lambda p, **k: frozen if p == file else real(p, **k))
    Catalogue([decks])
    file.write_text(file.read_text().replace("Aller", "Venir"))
    assert Catalogue([decks]).card("verbs/go").question == "Venir"


def test_a_new_version_of_the_program_parses_afresh(decks, parsed, monkeypatch, home):
    Catalogue([decks])
    package = Path(cache.__file__).parents[2]
    upgraded = shutil.copytree(package, home / "upgraded", copy_function=shutil.copy)
    monkeypatch.setattr(cache, "__file__", str(upgraded / "deck/catalogue/cache.py"))
    Catalogue([decks])
    assert len(parsed) == 2  # the code in this process is still the old
    monkeypatch.setattr(cache, "_program", cache._program.__wrapped__)
    Catalogue([decks])
    assert len(parsed) == 4


def test_a_warm_open_imports_neither_yaml_nor_the_maths(decks):
    code = (
        "import sys; from trainer.deck.catalogue.catalogue import Catalogue;"
        "Catalogue(sys.argv[1:]).card('verbs/be');"
        "print(sorted({'yaml', 'sympy', 'trainer.maths.formula'} & set(sys.modules)))"
    )
    Catalogue([decks])
    assert subprocess.check_output([sys.executable, "-Pc", code, decks], text=True) == "[]\n"


@pytest.mark.skipif(os.name != "posix", reason="Windows deletes no open file")
def test_damage_to_any_page_of_the_cache_changes_nothing(decks, home):
    expected = list(Catalogue([decks]).cards())
    [file] = (home / "cache").iterdir()
    sound = file.read_bytes()
    for start in range(0, len(sound), 4096):
        for damaged in (sound[:start], sound[:start] + b"\xff" * 4096 + sound[start + 4096 :]):
            file.unlink()
            file.write_bytes(damaged)
            assert list(Catalogue([decks]).cards(["nouns", "verbs"])) == expected


def test_a_locked_or_unwritable_cache_stops_nothing(decks, home, monkeypatch):
    Catalogue([decks])
    lock = sqlite3.connect(next((home / "cache").iterdir()))
    lock.execute("BEGIN EXCLUSIVE")
    assert names(Catalogue([decks]).entries()) == ALL
    lock.close()
    monkeypatch.setenv("TRAINER_HOME", str(decks / "a.yaml"))
    assert names(Catalogue([decks]).entries()) == ALL


def test_old_caches_do_not_pile_up(write_deck, home):
    for number in range(cache.CACHES_KEPT + 3):
        Catalogue([write_deck(VERBS, f"{number}.yaml")])
    assert len(list((home / "cache").iterdir())) == cache.CACHES_KEPT


def test_a_missing_file_is_a_problem_until_it_appears(tmp_path, write_deck):
    catalogue = Catalogue([tmp_path / "deck.yaml"])
    assert len(catalogue.problems()) == 1
    write_deck(VERBS)
    catalogue.refresh()
    assert (catalogue.problems(), names(catalogue.entries())) == ([], ALL[3:])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_text_stops_no_other_deck(decks, write_deck):
    write_deck(VERBS, "decks/caf\udce9.yaml")
    catalogue = Catalogue([decks])
    assert [problem.message for problem in catalogue.problems()] == [
        "this name is not UTF-8. Rename it."
    ]
    assert names(catalogue.entries()) == ALL
