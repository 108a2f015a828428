"""Text that a card takes from elsewhere: another note, a part of one, a block or a footnote."""

import re
from functools import lru_cache
from pathlib import Path

from trainer.errors import InputError
from trainer.exchange.links import file_beside, vault
from trainer.exchange.literals import restored
from trainer.exchange.markdown.lines import front_matter, with_literals_protected
from trainer.exchange.media import kind_of
from trainer.exchange.note import ImportSource, source_text

_EMBED = re.compile(r"!\[\[(?P<note>[^][|\n]+)[^][\n]*\]\]|\(\((?P<block>[\da-f-]{36})\)\)")
_FOOTNOTE = re.compile(r"\[\^\w+\](?!:)")
_FOOTNOTE_TEXT = re.compile(r"(?m)^(\[\^\w+\]): *(.*(?:\n[ \t]+\S.*)*)")
_LOGSEQ_BLOCK = re.compile(r"(?m)^[ \t]*- (.*)(?:\n[ \t]*[\w-]+:: .*)*?\n[ \t]*id:: ([\da-f-]{36})")


class Embeds:
    def __init__(self, reading: ImportSource, text: str) -> None:
        self._reading = reading
        self._footnotes = dict(_FOOTNOTE_TEXT.findall(text))

    def filled(self, side: str) -> str:
        """With the text of each note or block that it embeds, if that can be found."""

        def embedded(found: re.Match[str]) -> str:
            if found["note"]:
                text = self._note(restored(found["note"]))
            else:
                blocks = _logseq_blocks(self._reading.root.resolve(), self._reading.encoding)
                text = blocks.get(found["block"], "")
            return with_literals_protected(text) or found[0]

        return _EMBED.sub(embedded, side)

    def footnotes(self, side: str) -> list[str]:
        marks = (mark for mark in _FOOTNOTE.findall(side) if mark in self._footnotes)
        return [f"{mark}\\: {self._footnotes[mark]}" for mark in marks]

    def missing(self, side: str) -> list[str]:
        """What a side that has been filled still refers to."""
        names = [note or block for note, block in _EMBED.findall(side) if not kind_of(note)]
        marks = [mark for mark in _FOOTNOTE.findall(side) if mark not in self._footnotes]
        return names + marks

    def _note(self, target: str) -> str:
        """`Heart`, `Heart#Valves` for the text under a heading, or `Heart#^id` for a paragraph."""
        name, _, part = target.partition("#")
        own = self._reading.file
        file = file_beside(self._reading, name.removesuffix(".md") + ".md") if name else own
        text = _text_of(file, self._reading.encoding) if file else ""
        if part.startswith("^"):
            pieces = map(str.strip, re.split(r"\n\s*\n(?!\^)|\n(?=[ \t]*[-*] )", text))
            text = next((each.removesuffix(part) for each in pieces if each.endswith(part)), "")
        elif part:
            section = re.search(rf"(?ms)^(#+) +{re.escape(part)} *\n(.*?)(?=^(?!\1#)#+ |\Z)", text)
            text = section[2] if section else ""
        return text.strip()


@lru_cache(maxsize=1)
def _logseq_blocks(root: Path, encoding: str | None) -> dict[str, str]:
    """By id."""
    texts = (_text_of(file, encoding) for file in vault(root).values() if file.suffix == ".md")
    return {id: block for text in texts for block, id in _LOGSEQ_BLOCK.findall(text)}


def _text_of(file: Path, encoding: str | None) -> str:
    """Without its properties and comments. Empty if it cannot be read."""
    try:
        text = source_text(file, encoding)
    except (InputError, OSError):
        return ""
    return re.sub(r"<!--[^<>]*-->", "", text[front_matter(text)[1] :])
