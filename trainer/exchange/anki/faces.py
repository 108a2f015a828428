"""What Anki would show for a note's cards, as the keys of ours."""

import re
from collections.abc import Collection, Mapping

from trainer.exchange.anki import deletions, occlusion
from trainer.exchange.anki.template import Filled, Sides, fill, is_blank
from trainer.exchange.links import Links
from trainer.exchange.markup import cleaned, from_html, without_tags
from trainer.exchange.media import IMAGE, embed, first_picture
from trainer.exchange.note import Content

MAX_TYPED = 200
_ENHANCED = ("Image", "Question Mask", "Answer Mask")
_MULTIPLE_CHOICE = ("Question", "Q_1", "Answers")
_RULES_AT_ENDS = re.compile(r"\A(?:---\s+)*(?:---\Z)?|\n\n---\Z")


class Faces:
    """One note. A card whose front or back comes out empty has that key empty."""

    def __init__(self, fields: Mapping[str, str], links: Links) -> None:
        self.fields = fields
        self.links = links
        self._converted: dict[tuple[str, bool], str] = {}

    def plain(self, sides: Sides, special: Mapping[str, str]) -> Content:
        if all(map(self.fields.get, _ENHANCED)):
            return self._enhanced_occlusion()
        if all(map(self.fields.get, _MULTIPLE_CHOICE)):
            return self._multiple_choice()
        front, back = self._fill(sides, special, ())
        question, asked = self._markdown(front.html), self._filled(front.shown)
        if sides.scripted and (not asked or question in ("", sides.wording)):
            asked = self._filled(sides.asks)[:1]  # a script or a voice would have put it
            question = self._all(asked) or question
        answer = self._markdown(back.html, True)
        if not (answer and self._filled(back.shown)):
            told = [name for name in sides.tells if name in self.fields] or list(self.fields)
            answer = self._all([name for name in told if name not in asked]) or answer
        typed = self._markdown(without_tags(self.fields.get(front.typed, "")))
        if 0 < len(typed) <= MAX_TYPED and "![" not in typed:
            solution = (
                answer.removeprefix(typed) if answer.split("\n")[0].strip() == typed else answer
            )
            solution = solution.strip()
            content = {"type": "text", "question": question, "answer": typed, "solution": solution}
        else:
            content = {"question": question, "answer": answer}
        return content | self._hints(front)

    def cloze(
        self, sides: Sides, special: Mapping[str, str], numbers: Collection[int]
    ) -> Content | None:
        """These cards as one cloze entry, if that shows them faithfully."""
        front, back = self._fill(sides, special, numbers)
        question = deletions.ours(self._with_blanks(front.html), numbers)
        if question is None or any(map(occlusion.is_occlusion, self.fields.values())):
            return None
        solution = self._markdown(deletions.revealed(back.html), True) if back.shown else ""
        return {"type": "cloze", "question": question, "solution": solution} | self._hints(front)

    def one_deletion(self, sides: Sides, special: Mapping[str, str], number: int) -> Content:
        """A card that hides a picture, or anything else that cannot be typed, as a flash card."""
        sources = [self.fields.get(name, "") for name in sides.clozes] or [*self.fields.values()]
        if not any(number in deletions.numbers(html) for html in sources):
            return {"question": "", "answer": self._all(list(self.fields))}
        if shapes := next(filter(occlusion.is_occlusion, sources), None):
            return self._occlusion(sides, shapes, number)
        front, back = self._fill(sides, special, [number])
        html = front.html if sides.clozes else deletions.marked("<br>".join(sources), [number])
        blanked = deletions.blanked(html)
        question = self._markdown(blanked) or self._markdown(blanked, True)
        answer = self._markdown(deletions.revealed(f"{html}<div>{back.html}</div>"), True)
        return {"question": question, "answer": answer} | self._hints(front)

    def _occlusion(self, sides: Sides, shapes: str, number: int) -> Content:
        rest = [name for name, html in self.fields.items() if html != shapes]
        asked = [name for name in sides.asks if name in rest]
        question, answer = (occlusion.masks(shapes, number, shown) for shown in (False, True))
        return self._masked(self._all(asked), question, self._all(rest), answer)

    def _enhanced_occlusion(self) -> Content:
        """The add-on's masks are pictures, which its styles lay over the image."""
        question, answer = (
            occlusion.layer(first_picture(self._all([name]))) for name in _ENHANCED[1:]
        )
        front = self._all(["Header", "Image", "Footer"])
        back = self._all(["Image", "Remarks", "Sources", "Extra 1", "Extra 2"])
        return self._masked(front, question, back, answer)

    def _masked(self, front: str, front_masks: str, back: str, back_masks: str) -> Content:
        if not (picture := first_picture(front)):
            return {"question": front, "answer": back}

        def covered(text: str, masks: str) -> str:
            drawn = embed("picture", occlusion.masked(self.links.media, picture, masks))
            return IMAGE.sub(lambda m: drawn if first_picture(m[0]) == picture else m[0], text)

        question = f"{covered(front, front_masks)}\n\nWhat is under the red mask?"
        return {"question": question, "answer": covered(back, back_masks)}

    def _multiple_choice(self) -> Content:
        """The add-on's script lays out the options, and hides the row of 1s and 0s."""
        marks = re.findall("[01]", without_tags(self.fields["Answers"]))
        options = [" ".join(self._all([f"Q_{n + 1}"]).split()) for n in range(len(marks))]
        listed = "\n".join(f"- {option}" for option in options if option)
        right = [each for each, mark in zip(options, marks, strict=True) if each and mark == "1"]
        return {
            "question": f"{self._all(['Title', 'Question'])}\n\n{listed}".strip(),
            "answer": "\n\n".join(right) or "None of them.",
            "solution": self._all(["Extra 1", "Sources"]),
        }

    def _fill(
        self, sides: Sides, special: Mapping[str, str], numbers: Collection[int]
    ) -> tuple[Filled, Filled]:
        fields = {**special, **{f"c{number}": "1" for number in numbers}, **self.fields}
        clozes = {name: deletions.marked(html, numbers) for name, html in fields.items() if numbers}
        clozes = clozes or fields
        return fill(sides.front, fields, clozes, True), fill(sides.back, fields, clozes, False)

    def _with_blanks(self, html: str) -> str:
        """Some templates hide the text until a script has run."""
        text = self._markdown(html)
        return text if deletions.is_marked(text) else self._markdown(html, True)

    def _hints(self, front: Filled) -> Content:
        return {"hints": [hint for html in front.hints if (hint := self._markdown(html))]}

    def _filled(self, names: list[str]) -> list[str]:
        return [name for name in names if not is_blank(self.fields.get(name, ""))]

    def _all(self, names: list[str]) -> str:
        texts = (self._markdown(deletions.marked(self.fields.get(name, ""), ())) for name in names)
        return "\n\n".join(filter(None, texts))

    def _markdown(self, html: str, hidden: bool = False) -> str:
        hidden = hidden and bool(re.search("hidden|none", html))
        key = html.removeprefix("<br>").strip(), hidden
        if key not in self._converted:  # a reverse card has the same sides
            text = from_html(key[0], self.links.embed, hidden)
            text = _RULES_AT_ENDS.sub("", text) if "---" in text else text
            self._converted[key] = text if cleaned(text).strip() else ""
        return self._converted[key]
