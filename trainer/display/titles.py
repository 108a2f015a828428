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
_GAP = " … "


def question_line(card: Card, width: int) -> Text:
    """The question on one line. A long one loses its middle, since its end says what is asked."""
    question = card.question.strip() or card.asked[0].question
    if card.traits.blanks:
        question = front(question, card.sibling)
    if card.generator:
        question = INSERTION.sub(_placeholder, question)
    line = inline(question[:_LONGEST_READ])
    starts = [gap.end() for gap in _SENTENCE_END.finditer(line.plain)]
    if line.cell_len > width and starts and not card.traits.blanks:
        opening, ending = line[: starts[-1]], line[starts[-1] :]
        room = max(width - len(_GAP) - ending.cell_len, width // 3)
        if opening.cell_len > room + len(_GAP):
            opening = opening[: max(0, opening.plain.rfind(" ", 0, room + 1))]
            line = opening + _GAP + ending
    line.truncate(width, overflow="ellipsis")
    return line


def mistake_words(mistake: str) -> str:
    """A slip's own clause, or else the words of the id that an author gave a mistake."""
    return SLIPS.get(mistake) or printable(re.sub(r"[-_]+", " ", mistake))


def _placeholder(insertion: re.Match[str]) -> str:
    """A value that is drawn afresh each time shows as its letter, if it has one."""
    formula = insertion[1].partition("|")[0].strip()
    return formula if len(formula) == 1 else "□"
