"""Random note types, fields and histories, set against what the real Anki core makes of them."""

import itertools
import random
import re
import time

import pytest
from bs4 import BeautifulSoup

from trainer.deck.model import cloze
from trainer.display.markdown.render import media, plain
from trainer.exchange.note import digest

SEEDS = range(1, 3)
DAY = 86_400_000
FIELDS = ["A", "B", "C", "D d"]
WRAPPERS = [
    *(f"<{tag}>%s</{tag}>" for tag in ("b", "i", "u", "div", "p", "span", "h2", "blockquote")),
    *("<ul><li>%s</li></ul>", "<ol><li>%s</li></ol>", "%s<br>", "(%s)", "%s:", "- %s"),
    "<table><tr><td>%s</td></tr></table>",
    '<span style="color: red">%s</span>',
]
HIDING = ['<div style="display: none">%s</div>', '<div class="x off">%s</div>', "<!-- %s -->"]


class Writer:
    """Every word that it writes is new, so each can be traced."""

    def __init__(self, seed, anki):
        self.chance, self.anki, self.numbers = random.Random(seed), anki, itertools.count(1)

    def word(self):
        return f"w{next(self.numbers)}x"

    def piece(self):
        word, chance = self.word(), self.chance
        if chance.random() < 0.1:
            self.anki.col.media.write_data(f"{word}.png", word.encode())
            return f'<img src="{word}.png">'
        forms = [r"\(\text{%s} + 1\)", r"[latex]\emph{%s} $y$[/latex]", "<code>%s</code>"]
        forms += ["%s &lt; *", "<button>%s</button>", "<ruby>%s<rt>a</rt></ruby>", *["%s"] * 9]
        return chance.choice(forms) % word

    def field(self):
        chance = self.chance
        pieces = [self.piece() for _ in range(chance.choice([0, 1, 1, 2, 3]))]
        wrapped = (chance.choice([*WRAPPERS, *["%s"] * 15]) % each for each in pieces)
        return " ".join(wrapped) or chance.choice(["", "<br>", " "])

    def template(self, depth=0):
        chance, pieces = self.chance, []
        for _ in range(chance.randint(1, 3)):
            name, kind = chance.choice(FIELDS), chance.randrange(8 if depth < 3 else 4)
            if kind < 3:
                pieces.append(f"«{chance.choice(['', '', '', 'text:', 'addon:'])}{name}»")
            elif kind == 3:
                pieces.append(self.word())
            elif kind < 6:
                pieces.append(f"«{chance.choice('#^')}{name}»{self.template(depth + 1)}«/{name}»")
            else:
                pieces.append(chance.choice(WRAPPERS[3:6] + HIDING) % self.template(depth + 3))
        return " ".join(pieces)

    def sides(self, asked):
        chance = self.chance
        front = f"{asked} {self.template()}"
        start = chance.choice(["«FrontSide»", front, self.template(), ""])
        back = f"{asked if 'cloze' in asked else ''} {start}"
        back += f"{chance.choice(['<hr id=answer>', '<br>'])}{self.template()}"
        start, opening, closing = chance.choice([("", "{{", "}}"), ("{{=<% %>=}}", "<%", "%>")])
        return [start + each.replace("«", opening).replace("»", closing) for each in (front, back)]


def traces(text):
    return set(re.findall(r"w\d+x", text))


def in_anki(html, hidden=False):
    """The words that a browser would show, and those in its pictures' names and LaTeX."""
    page = BeautifulSoup(html, "html.parser")
    for tag in [] if hidden else page.select('.off, [style*="none"]'):
        tag.extract()
    pictures = [tag.get("alt") or tag["src"] for tag in page.select("img")]
    return traces(" ".join([page.get_text(" "), *pictures]))


def here(*texts):
    shown = " ".join(plain(text) for text in texts)
    assert not re.search(r"\]\(|\{\{|<[/%a-z]|\\[a-z(]", shown)
    return traces(shown + " ".join(path for text in texts for path in media(text)))


@pytest.mark.parametrize("seed", SEEDS)
def test_each_side_shows_what_anki_shows(anki, imported, seed):
    writer, notes = Writer(seed, anki), []
    for number in range(25):
        is_cloze = number % 4 == 0
        sides = writer.sides("«cloze:Key»" if is_cloze else "«Key»")
        css = ".off { display: none }"
        anki.note_type(f"T{number}", ["Key", *FIELDS], sides, cloze=is_cloze, css=css)
        for _ in range(4):
            key = writer.word() + (f" {{{{c1::{writer.word()}}}}}" if is_cloze else "")
            notes.append(anki.add(key, *(writer.field() for _ in FIELDS), kind=f"T{number}"))
    said = imported(anki.export())
    assert "Nothing was left out" in said, said
    cards = {card.id: card for card in imported.cards}
    for note in notes:
        theirs, ours = note.cards()[0].render_output(), cards[digest(note.guid)]
        front = cloze.front(ours.question, "c1")
        back = here(cloze.whole(ours.question), ours.answer, ours.solution)
        assert here(front) == in_anki(theirs.question_text), (theirs.question_text, front)
        assert back >= in_anki(theirs.answer_text), (theirs.answer_text, ours)
        assert back <= in_anki(theirs.question_text + theirs.answer_text, hidden=True)


def random_log(chance, at):
    """Rows of time, rating, interval, factor and type. Any kind may follow any other."""
    for _ in range(chance.randint(1, 9)):
        at += chance.choice([0, 0, 1, 3, 20, 90]) * DAY + chance.randint(2, 9000)
        rating, factor = chance.randint(1, 4), chance.choice([1300, 2500, 2850, 640])
        learning, review = (rating, chance.choice([-600, 1]), 0, 0), (rating, 40, factor, 1)
        relearning, early = (rating, -600, factor, 2), (rating, 9, factor, 3)
        preview, reset, moved = (rating, -60, 0, 3), (0, 0, 0, 4), (0, 7, factor, 4)
        kinds = [learning, learning, review, review, review, relearning, early, preview]
        yield at, *chance.choice([*kinds, reset, moved, (0, 7, factor, 5)])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_history_gives_the_memory_that_anki_works_out(anki, imported, seed):
    chance, notes = random.Random(seed), []
    noon = time.mktime((*time.localtime(time.time() - 900 * 86_400)[:3], 12, 0, 0, 0, 0, -1))
    for number in range(120):
        notes.append(note := anki.add(f"q{number}", "a"))
        for at, *row in random_log(chance, int(noon) * 1000 + number * 100_003):
            insert = "INSERT OR IGNORE INTO revlog VALUES (?, ?, -1, ?, ?, 1, ?, 900, ?)"
            anki.col.db.execute(insert, at, note.cards()[0].id, *row)
    anki.col.db.execute("UPDATE cards SET type = 2, queue = 2, ivl = 30, due = 5, factor = 2300")
    imported(anki.export())
    states = imported.states()
    for number, note in enumerate(notes):
        theirs, ours = anki.col.compute_memory_state(note.cards()[0].id), states[f"q{number}"]
        if theirs.stability is None:  # only the card's interval is left to go by
            assert ours.stability == 30
            continue
        expected = pytest.approx((theirs.stability, theirs.difficulty), rel=0.002, abs=0.002)
        log = anki.col.db.all("SELECT * FROM revlog WHERE cid = ?", note.cards()[0].id)
        assert (ours.stability, ours.difficulty) == expected, log
