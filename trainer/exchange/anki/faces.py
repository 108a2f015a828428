"""What Anki would show for a note's cards, as the keys of ours, checked against what it shows."""

import re
from collections.abc import Collection, Mapping
from itertools import product
from unicodedata import combining, normalize

from trainer.exchange.anki import deletions, drawn_by_script
from trainer.exchange.anki.drawn_by_script import drawings_with, one_below_another, painted
from trainer.exchange.anki.styles import styled
from trainer.exchange.anki.template import DIVIDER, Filled, Sides, fill, is_blank
from trainer.exchange.layouts import converted
from trainer.exchange.links import Links
from trainer.exchange.literals import cleaned
from trainer.exchange.losses import lost_content, lost_marks
from trainer.exchange.markup import without_tags
from trainer.exchange.note import GIVEAWAY, Content, Note

MAX_TYPED = 200
MAX_SPELLINGS = 8
SCRIPTED = "only a script would put its question"

_FOLDED = re.compile(r"(?s)<details(?![^<>]*\bopen)[^<>]*>((?:(?!</?details).)*+)</details>")
_SWITCH = re.compile("(?i)[ynx01]|yes|no|true|false")
"""What a field of a cloze note holds if it only turns some feature of its template on."""
_RULES_AT_ENDS = re.compile(r"\A(?:---\s+)*(?:---\Z)?|\n\n---\Z")


class Faces:
    """One note. A card whose front or back comes out empty has that key empty.

    `special` has the fields that Anki supplies for a card, such as its `Deck`.
    """

    def __init__(self, fields: Mapping[str, str], links: Links) -> None:
        self.fields = fields
        self.links = links
        self._converted: dict[tuple[str, bool], tuple[str, list[str]]] = {}

    def flash(self, sides: Sides, special: Mapping[str, str]) -> Note:
        fields = self.fields
        if fields.get("Question Mask") and fields.get("Image"):
            return self.from_html(*drawn_by_script.enhanced_occlusion(fields, self.links))
        if fields.get("Q_1") and fields.get("Question") and fields.get("Answers"):
            extra = one_below_another(fields, ["Extra 1", "Sources"])
            return self.from_html(*drawn_by_script.multiple_choice(fields), extra)
        front, back = self._filled(sides, special, ())
        is_asked = not sides.scripted or self._ask_without_script(sides, front, back)
        question = self._markdown(front.html)
        self._complete(sides, front, back, question)
        content: Content = {"question": question, "answer": self._markdown(back.html, True)}
        if front.typed:
            content |= self._typed(front.typed.name, "nc" in front.typed.filters, content["answer"])
        note = self._checked(content, front, back.html)
        told = [front.typed.name] if front.typed else back.shown
        is_repeated = content["answer"] and content["answer"] in question
        if is_repeated and told and set(told) <= set(front.shown):
            note.unanswerable = GIVEAWAY
        elif not is_asked:
            note.unanswerable = SCRIPTED
        return note

    def cloze(
        self, sides: Sides, special: Mapping[str, str], numbers: Collection[int]
    ) -> Note | None:
        """These cards as one cloze entry, if that shows them faithfully."""
        if any(map(drawn_by_script.is_occlusion, self.fields.values())):
            return None
        front, back = self._filled(sides, special, numbers)
        text = self._markdown(front.html)
        if not deletions.is_marked(text):  # some templates hide it until a script has run
            text = self._markdown(front.html, True)
        if (question := deletions.ours(text, numbers)) is None:
            return None
        back.html = deletions.revealed(back.html)
        self._complete(sides, front, back, question)
        solution = self._markdown(back.html, True)
        content = {"type": "cloze", "question": question, "solution": solution}
        return self._checked(content, front, back.html)

    def one_deletion(self, sides: Sides, special: Mapping[str, str], number: int) -> Note:
        """A card that hides a picture, or anything else that cannot be typed, as a flash card."""
        fields = self.fields
        sources = [fields.get(name, "") for name in sides.clozes] or list(fields.values())
        if not any(number in deletions.numbers(html) for html in sources):
            return self.from_html("", deletions.unmarked(one_below_another(fields, fields)))
        if shapes := next(filter(drawn_by_script.is_occlusion, sources), None):
            rest = {name: html for name, html in fields.items() if html != shapes}
            bare = one_below_another(rest, sides.asks), one_below_another(rest, rest)
            return self.from_html(*drawn_by_script.occlusion(shapes, number, *bare, self.links))
        front, back = self._filled(sides, special, [number])
        html = front.html if sides.clozes else deletions.marked("<br>".join(sources), [number])
        front.html = deletions.revealed(html, blank=True)
        told = deletions.revealed(f"{html}<div>{back.html}</div>")
        question = self._markdown(front.html) or self._markdown(front.html, True)
        content = {"question": question, "answer": self._markdown(told, True)}
        return self._checked(content, front, told)

    def from_html(self, front: str, back: str, extra: str = "") -> Note:
        """A flash card that needs no template."""
        content = {
            "question": self._markdown(front),
            "answer": self._markdown(back, True),
            "solution": self._markdown(extra, True),
        }
        return self._checked(content, Filled(front), back, extra)

    def _filled(
        self, sides: Sides, special: Mapping[str, str], numbers: Collection[int]
    ) -> tuple[Filled, Filled]:
        fields = self.fields
        if special or numbers:
            fields = {**special, **{f"c{number}": "1" for number in numbers}, **fields}
        front = fill(sides.front, fields, numbers, is_front=True)
        back = fill(sides.back, fields, numbers, is_front=False)
        if sides.hiding:
            front.html = styled(front.html, sides.hiding)
        if "<svg" in front.html:  # a script that is given the id of a part would pick it out
            for id in self._parts(front, sides.back_scripts):
                if not drawings_with(back.html, id):
                    back.html += drawings_with(front.html, id)[0]
                back.html = painted(back.html, id)
            for id in self._parts(front, sides.front_scripts):
                front.html = painted(front.html, id)
        if "<details" in front.html and not deletions.is_marked(front.html):
            front.hints += _FOLDED.findall(front.html)
            front.html = _FOLDED.sub("", front.html)
        return front, back

    def _parts(self, side: Filled, names: list[str]) -> list[str]:
        """The ids of parts of the side's drawings that these fields hold."""
        ids = (self.fields.get(name, "").strip() for name in names)
        return [id for id in ids if drawings_with(side.html, id)]

    def _ask_without_script(self, sides: Sides, front: Filled, back: Filled) -> bool:
        """Whether the card can be asked.

        A front on which only a script or a voice would show a field gains the first such field
        that is not its answer.
        """
        used = (*sides.front_scripts, *front.shown)
        meant = [name for name in sides.asks if name in used and self._is_filled(name)]
        question = self._markdown(front.html)
        is_visible = any(self._holds(question, name) for name in meant if name in front.shown)
        if is_visible or not meant or self._parts(front, meant):
            return True
        told = {front.typed.name} if front.typed else set(back.shown)
        asked = [name for name in meant if told != {name}]
        front.html += deletions.unmarked(one_below_another(self.fields, asked[:1]))
        return bool(asked)

    def _complete(self, sides: Sides, front: Filled, back: Filled, question: str) -> None:
        """Make the back all that is new once the card is turned, and no more.

        It loses a copy of the question above Anki's dividing line. It gains each field that only a
        script or a style would bring out or, if its template shows nothing, every other field.
        """
        if divider := DIVIDER.search(back.html):
            above, below = back.html[: divider.start()].strip(), back.html[divider.end() :]
            is_new = above and (sides.tells_above_divider or self._lacks(question, above))
            back.html = f"{above}<br>{below}" if is_new or is_blank(below) else below
        owed = sides.front_scripts + sides.back_scripts
        if sides.reveals and self._markdown(front.html) != self._markdown(front.html, True):
            owed += front.shown
        if not sides.tells and not sides.clozes and not self._markdown(back.html, True):
            owed += self.fields
        for name in owed:
            if name in back.shown or not self._is_filled(name):
                continue
            is_switch = sides.clozes and _SWITCH.fullmatch(self.fields[name])
            if not is_switch and not (name in sides.asks and self._holds(question, name)):
                back.html += f"<div>{deletions.unmarked(self.fields[name])}</div>"
                back.shown.append(name)
        if front.typed and front.typed.name not in back.shown:
            back.html = one_below_another(self.fields, [front.typed.name]) + back.html

    def _typed(self, name: str, without_accents: bool, back: str) -> Content:
        """The keys that make a card ask for a field to be typed, if it can be."""
        typed = self._markdown(without_tags(self.fields.get(name, "")))
        if not 0 < len(typed) <= MAX_TYPED or "![" in typed:
            return {}
        first, _, rest = back.partition("\n")
        solution = rest.strip() if typed in (first.strip(), first.strip(" *")) else back
        accept = _without_accents(typed) if without_accents else []
        return {"type": "text", "answer": typed, "accept": accept, "solution": solution}

    def _checked(self, content: Content, front: Filled, *back: str) -> Note:
        content["hints"] = list(filter(None, map(self._markdown, front.hints)))
        missing = []
        for html in front.html, *front.hints:
            missing += self._side(html, False)[1] + lost_marks(html)
        for html in back:
            missing += self._side(html, True)[1]
        return Note(content, missing)

    def _is_filled(self, name: str) -> bool:
        return not is_blank(self.fields.get(name, ""))

    def _holds(self, markdown: str, name: str) -> bool:
        """Whether it has all of that field."""
        return not self._lacks(markdown, deletions.unmarked(self.fields[name]))

    def _lacks(self, markdown: str, html: str) -> bool:
        return bool(lost_content(html, markdown, self.links.embed))

    def _markdown(self, html: str, hidden: bool = False) -> str:
        return self._side(html, hidden)[0]

    def _side(self, html: str, hidden: bool) -> tuple[str, list[str]]:
        """Its Markdown, and what that has lost. A reverse card has the same sides."""
        key = html.strip(), hidden and ("hidden" in html or "none" in html)
        if key not in self._converted:
            text, missing = converted(key[0].removeprefix("<br>"), self.links.embed, key[1])
            text = _RULES_AT_ENDS.sub("", text) if "---" in text else text
            is_empty = "&#" in html and not cleaned(text).strip()  # it had only control codes
            self._converted[key] = "" if is_empty else text, missing
        return self._converted[key]


def _without_accents(text: str) -> list[str]:
    """The spellings that leave out some accents or, if those would be many, all of them."""
    bare = ["".join(c for c in normalize("NFD", each) if not combining(c)) for each in text]
    choices = [dict.fromkeys(pair) for pair in zip(bare, text, strict=True)]
    accents = sum(len(each) > 1 for each in choices)
    spellings = product(*choices) if 2**accents <= MAX_SPELLINGS else [tuple(bare)]
    composed = (normalize("NFC", "".join(each)) for each in spellings)
    return [each for each in dict.fromkeys(composed) if each != text]
