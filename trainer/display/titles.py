"""Cards and mistakes as a learner knows them: by their questions and in words, never by id."""

import re

from rich.text import Text

from trainer.deck.model.card import Card
from trainer.deck.model.cloze import front
from trainer.deck.variants.insertion import INSERTION
from trainer.display.markdown.render import inline
from trainer.display.text import printable
from trainer.marking.working.slips import SLIPS

_LONGEST_READ = 1500
_SENTENCE_END = re.compile(r"(?<=[.?!:]) +(?=[A-Z])")
_TABLE_ROW = re.compile(r"^ *\|.*$", re.MULTILINE)
_QUOTED = re.compile(r'"([^"<>]*)"')
_HOW_TO_ANSWER = re.compile(r"(?<=\?) [^.?]*\.$")
"""One last sentence after a question mark, such as `Give a ratio.`"""
_GAP, _BLANK = " … ", "[…]"


def question_line(card: Card, width: int) -> Text:
    """The question on one line, with a stand-in for each value that is drawn."""
    question = card.question.strip() or card.asked[0].question
    if card.traits.blanks:
        question = front(question, card.sibling)
    if card.generator:
        question = INSERTION.sub(lambda found: _placeholder(found[1], card), question)
    return shortened_question(question, width)


def shortened_question(question: str, width: int) -> Text:
    """A long one loses its middle, since its end says what is asked."""
    line = inline(_TABLE_ROW.sub("", question[:_LONGEST_READ]))
    if line.cell_len > width:
        line = _around_blank(line, width) if _BLANK in line else _without_middle(line, width)
    line.truncate(width, overflow="ellipsis")
    return line


def mistake_words(mistake: str) -> str:
    """A slip's own clause, or else the words of the id that an author gave a mistake."""
    return SLIPS.get(mistake) or printable(re.sub(r"[-_]+", " ", mistake))


def mistake_title(mistake: str) -> str:
    """The same words, to open a line."""
    words = mistake_words(mistake)
    return words[:1].upper() + words[1:]


def _without_middle(line: Text, width: int) -> Text:
    if instruction := _HOW_TO_ANSWER.search(line.plain):
        line = line[: instruction.start()]
    if line.cell_len <= width:
        return line
    starts = [gap.end() for gap in _SENTENCE_END.finditer(line.plain)]
    if not starts:
        return line
    opening, ending = line[: starts[-1]], line[starts[-1] :]
    room = max(width - len(_GAP) - ending.cell_len, width * 2 // 5)
    if opening.cell_len <= room + len(_GAP):
        return line
    return opening[: max(0, opening.plain.rfind(" ", 0, room + 1))] + _GAP + ending


def _around_blank(line: Text, width: int) -> Text:
    """The cards of one cloze differ only in their blanks, so the blank must show."""
    excess = line.plain.find(_BLANK) - width * 3 // 4
    return Text("…") + line[line.plain.find(" ", excess) :] if excess > 0 else line


def _placeholder(insertion: str, card: Card) -> str:
    """A choice among words shows as the first of them, and a number as its letter or a box."""
    formula = insertion.partition("|")[0].strip()
    if words := _QUOTED.search(card.vars.get(formula, insertion)):
        return words[1]
    return formula if len(formula) == 1 else "□"
