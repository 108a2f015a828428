"""What Anki would show for a note's cards, as the keys of ours, checked against what it shows."""

import re
from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple
from unicodedata import combining, normalize

from trainer.exchange.anki import deletions, occlusion
from trainer.exchange.anki.template import Filled, Sides, fill, is_blank
from trainer.exchange.links import Links
from trainer.exchange.losses import lost, lost_content, lost_marks
from trainer.exchange.markup import cleaned, from_html, without_tags
from trainer.exchange.media import IMAGE, embed, first_picture
from trainer.exchange.note import GIVEAWAY, Content
from trainer.exchange.pictures import drawings_with, painted

MAX_TYPED = 200
MAX_SPELLINGS = 8
_ENHANCED = ("Image", "Question Mask", "Answer Mask")
_MULTIPLE_CHOICE = ("Question", "Q_1", "Answers")
_DIVIDER = re.compile(r"""<hr\b[^<>]*\bid\s*=\s*["']?answer[^<>]*>""", re.IGNORECASE)
_FOLDED = re.compile(r"<details(?![^<>]*\bopen)[^<>]*>((?:(?!</?details).)*+)</details>", re.DOTALL)
_RULES_AT_ENDS = re.compile(r"\A(?:---\s+)*(?:---\Z)?|\n\n---\Z")
SCRIPTED = "only a script would put its question"


class Converted(NamedTuple):
    content: Content
    lost: list[str]
    unanswerable: str = ""


class Faces:
    """One note. A card whose front or back comes out empty has that key empty."""

    def __init__(self, fields: Mapping[str, str], links: Links) -> None:
        self.fields = fields
        self.links = links
        self._converted: dict[tuple[str, bool], str] = {}

    def plain(self, sides: Sides, special: Mapping[str, str]) -> Converted:
        if all(map(self.fields.get, _ENHANCED)):
            return self._enhanced_occlusion()
        if all(map(self.fields.get, _MULTIPLE_CHOICE)):
            return self._multiple_choice()
        front, back = self._fill(sides, special, ())
        question, unanswerable = self._question(sides, front, back)
        if sides.reveals and question != self._markdown(front.html, True):
            back = self._uncovered(front, back, question)
        answer = self._answer(sides, back, question)
        content: Content = {"question": question, "answer": answer}
        if front.typed:
            content |= self._typed(front.typed.name, answer, "nc" in front.typed.filters)
        told = [front.typed.name] if front.typed else back.shown
        is_repeated = content["answer"] and content["answer"] in question
        if is_repeated and told and set(told) <= set(front.shown):
            unanswerable = GIVEAWAY
        return self._checked(content, sides, front, back)._replace(unanswerable=unanswerable)

    def cloze(
        self, sides: Sides, special: Mapping[str, str], numbers: Collection[int]
    ) -> Converted | None:
        """These cards as one cloze entry, if that shows them faithfully."""
        front, back = self._fill(sides, special, numbers)
        question = deletions.ours(self._with_blanks(front.html), numbers)
        if question is None or any(map(occlusion.is_occlusion, self.fields.values())):
            return None
        back = back._replace(html=deletions.revealed(back.html))
        content = {"type": "cloze", "question": question, "solution": self._back(back, question)}
        return self._checked(
            content, sides, front._replace(html=deletions.written(front.html)), back
        )

    def one_deletion(self, sides: Sides, special: Mapping[str, str], number: int) -> Converted:
        """A card that hides a picture, or anything else that cannot be typed, as a flash card."""
        sources = [self.fields.get(name, "") for name in sides.clozes] or [*self.fields.values()]
        if not any(number in deletions.numbers(html) for html in sources):
            return Converted({"question": "", "answer": self._all(list(self.fields))}, [])
        if shapes := next(filter(occlusion.is_occlusion, sources), None):
            return self._occlusion(sides, shapes, number)
        front, back = self._fill(sides, special, [number])
        html = front.html if sides.clozes else deletions.marked("<br>".join(sources), [number])
        front = front._replace(html=deletions.blanked(html))
        back = back._replace(html=deletions.revealed(f"{html}<div>{back.html}</div>"))
        question = self._markdown(front.html) or self._markdown(front.html, True)
        content = {"question": question, "answer": self._markdown(back.html, True)}
        return self._checked(content, sides, front, back)

    def _question(self, sides: Sides, front: Filled, back: Filled) -> tuple[str, str]:
        """And why it cannot be answered, if it cannot.

        Where a script or a voice alone would show a field, the question has the first such field
        that is not its answer.
        """
        question = self._markdown(front.html)
        if not sides.scripted:
            return question, ""
        meant = self._filled([n for n in sides.asks if n in (*sides.front_scripts, *front.shown)])
        without_hidden = question != self._markdown(front.html, True)
        is_asked = any(
            not (without_hidden and self._lacks(question, self.fields[name]))
            for name in meant
            if name in front.shown
        )
        if is_asked or not meant or self._parts(front, meant):
            return question, ""
        answers = [front.typed.name] if front.typed else back.shown[: len(set(back.shown)) == 1]
        asked = self._all([name for name in meant if name not in answers][:1])
        return _paragraphs(question, asked), "" if asked else SCRIPTED

    def _answer(self, sides: Sides, back: Filled, question: str) -> str:
        """Where a script alone would show fields, or the template names none, it has those."""
        answer = self._back(back, question)
        if (answer and back.shown) or self._parts(back, sides.back_scripts):
            return answer
        told = sides.back_scripts if sides.tells or answer else list(self.fields)
        unasked = (name for name in self._filled(told) if self._lacks(question, self.fields[name]))
        return _paragraphs(answer, self._all(list(unasked)))

    def _back(self, back: Filled, question: str) -> str:
        """Without what stands above Anki's dividing line, if the question has all of that."""
        above, *below = _DIVIDER.split(back.html, 1)
        if below and (not above or (not is_blank(below[0]) and not self._lacks(question, above))):
            return self._markdown(below[0], True)
        return self._markdown("<br>".join([above, *below]), True)

    def _typed(self, name: str, answer: str, without_accents: bool) -> Content:
        """The keys of a card whose learner types a field. Its back shows that field too."""
        whole, typed = self._all([name]), self._markdown(without_tags(self.fields[name]))
        if not 0 < len(typed) <= MAX_TYPED or "![" in typed:
            return {"answer": answer if whole in answer else _paragraphs(whole, answer)}
        first, _, rest = answer.partition("\n")
        solution = rest.strip() if first.strip() == typed else answer
        accept = _without_accents(typed) if without_accents else []
        return {"type": "text", "answer": typed, "accept": accept, "solution": solution}

    def _checked(self, content: Content, sides: Sides, front: Filled, back: Filled) -> Converted:
        """The answer side of our card shows the question too."""
        hints = [hint for html in front.hints if (hint := self._markdown(html))]
        asked = "\n".join([content["question"], *hints])
        missing = self._lost("<br>".join([front.html, *front.hints]), asked) + lost_marks(
            front.html
        )
        told = back.html
        for name in (*sides.front_scripts, *sides.back_scripts):
            told += f"<br>{self._field(name)}"
        answer = f"{content.get('answer', '')}\n{content.get('solution', '')}"
        if self._lost(told, answer):
            missing += self._lost(told, f"{asked}\n{answer}")
        return Converted(content | {"hints": hints}, missing)

    def _lost(self, html: str, markdown: str) -> list[str]:
        return lost(html, markdown, self.links.embed)

    def _lacks(self, markdown: str, html: str) -> bool:
        return bool(lost_content(html, markdown, self.links.embed))

    def _occlusion(self, sides: Sides, shapes: str, number: int) -> Converted:
        rest = [name for name, html in self.fields.items() if html != shapes]
        asked = [name for name in sides.asks if name in rest]
        question, answer = (occlusion.masks(shapes, number, shown) for shown in (False, True))
        return self._masked(asked, question, rest, answer)

    def _enhanced_occlusion(self) -> Converted:
        """The add-on's masks are pictures, which its styles lay over the image."""
        question, answer = (
            occlusion.layer(first_picture(self._all([name]))) for name in _ENHANCED[1:]
        )
        back = ["Image", "Remarks", "Sources", "Extra 1", "Extra 2"]
        return self._masked(["Header", "Image", "Footer"], question, back, answer)

    def _masked(
        self, asked: list[str], front_masks: str, told: list[str], back_masks: str
    ) -> Converted:
        front, back = self._all(asked), self._all(told)
        missing = self._lost_from([*asked, *told], f"{front}\n{back}")
        if not (picture := first_picture(front)):
            return Converted({"question": front, "answer": back}, missing)

        def covered(text: str, masks: str) -> str:
            drawn = embed("picture", occlusion.masked(self.links.media, picture, masks))
            return IMAGE.sub(lambda m: drawn if first_picture(m[0]) == picture else m[0], text)

        question = f"{covered(front, front_masks)}\n\nWhat is under the red mask?"
        return Converted({"question": question, "answer": covered(back, back_masks)}, missing)

    def _multiple_choice(self) -> Converted:
        """The add-on's script lays out the options, and hides the row of 1s and 0s."""
        marks = re.findall("[01]", without_tags(self.fields["Answers"]))
        options = [" ".join(self._all([f"Q_{n + 1}"]).split()) for n in range(len(marks))]
        listed = "\n".join(f"- {option}" for option in options if option)
        right = [each for each, mark in zip(options, marks, strict=True) if each and mark == "1"]
        content = {
            "question": f"{self._all(['Title', 'Question'])}\n\n{listed}".strip(),
            "answer": "\n\n".join(right) or "None of them.",
            "solution": self._all(["Extra 1", "Sources"]),
        }
        shown = [name for name in self.fields if not name.startswith(("Answers", "QType"))]
        return Converted(content, self._lost_from(shown, "\n".join(content.values())))

    def _lost_from(self, names: list[str], markdown: str) -> list[str]:
        return self._lost("<br>".join(map(self._field, names)), markdown)

    def _fill(
        self, sides: Sides, special: Mapping[str, str], numbers: Collection[int]
    ) -> tuple[Filled, Filled]:
        fields = {**special, **{f"c{number}": "1" for number in numbers}, **self.fields}
        clozes = {name: deletions.marked(html, numbers) for name, html in fields.items() if numbers}
        clozes = clozes or fields
        front, back = (
            fill(sides.front, fields, clozes, True),
            fill(sides.back, fields, clozes, False),
        )
        asked, told = sides.styled(front.html), back.html
        for id in self._parts(front, sides.back_scripts):
            told = painted(
                told if drawings_with(told, id) else told + drawings_with(asked, id)[0], id
            )
        for id in self._parts(front, sides.front_scripts):
            asked = painted(asked, id)
        if "<details" in asked and not deletions.is_marked(asked):
            front.hints.extend(_FOLDED.findall(asked))
            asked = _FOLDED.sub("", asked)
        return Filled(asked, *front[1:]), Filled(told, *back[1:])

    def _uncovered(self, front: Filled, back: Filled, question: str) -> Filled:
        """A back that repeats the front may uncover the fields that the front hides."""
        hidden = [
            name
            for name in dict.fromkeys(front.shown)
            if name in self.fields
            and name not in back.shown
            and self._lacks(question, self._field(name))
        ]
        html = "".join(f"<div>{self._field(name)}</div>" for name in hidden)
        return back._replace(html=back.html + html, shown=back.shown + hidden)

    def _parts(self, side: Filled, names: list[str]) -> list[str]:
        """The ids of parts of the side's drawings that these fields hold."""
        ids = (self.fields.get(name, "").strip() for name in names)
        return [id for id in ids if drawings_with(side.html, id)]

    def _with_blanks(self, html: str) -> str:
        """Some templates hide the text until a script has run."""
        text = self._markdown(html)
        return text if deletions.is_marked(text) else self._markdown(html, True)

    def _filled(self, names: list[str]) -> list[str]:
        return [name for name in names if not is_blank(self.fields.get(name, ""))]

    def _field(self, name: str) -> str:
        """Its HTML, with any deletions as plain text."""
        return deletions.marked(self.fields.get(name, ""), ())

    def _all(self, names: list[str]) -> str:
        return _paragraphs(*(self._markdown(self._field(name)) for name in names))

    def _markdown(self, html: str, hidden: bool = False) -> str:
        hidden = hidden and ("hidden" in html or "none" in html)
        key = html.removeprefix("<br>").strip(), hidden
        if key not in self._converted:  # a reverse card has the same sides
            text = from_html(key[0], self.links.embed, hidden)
            text = _RULES_AT_ENDS.sub("", text) if "---" in text else text
            self._converted[key] = text if cleaned(text).strip() else ""
        return self._converted[key]


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _without_accents(text: str) -> list[str]:
    """The spellings that leave out some accents or, if those would be many, all of them."""
    bare = ["".join(c for c in normalize("NFD", each) if not combining(c)) for each in text]
    choices = [dict.fromkeys(pair) for pair in zip(bare, text, strict=True)]
    accents = sum(len(each) > 1 for each in choices)
    spellings = product(*choices) if 2**accents <= MAX_SPELLINGS else [tuple(bare)]
    composed = (normalize("NFC", "".join(each)) for each in spellings)
    return [each for each in dict.fromkeys(composed) if each != text]
