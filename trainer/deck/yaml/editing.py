"""A deck file as its author typed it, for edits that leave every other byte alone."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from trainer.deck.problem import DeckError, Problem
from trainer.deck.yaml.document import Document
from trainer.deck.yaml.writing import card_yaml
from trainer.system.files import write_text

_LINE = re.compile("[^\r\n\x85\u2028\u2029]*(?:\r\n|.|$)", re.DOTALL)
"""With its ending, wherever YAML sees one."""


class Source:
    """Change `data` to what the file should come to mean, change `lines` to say it, and save."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.data: Any = Document.read(str(file)).root
        if not isinstance(self.data, dict):
            raise self.fault(0, "this is not a deck, which starts with `id: NAME`.")
        typed = file.read_bytes().decode()
        text = typed.removeprefix("\ufeff")
        self._mark = typed.removesuffix(text)
        self._newline = next((each for each in ("\r\n", "\n", "\r") if each in text), "\n")
        self.lines: list[str] = _LINE.findall(text)
        self.root: Any = next(yaml.compose_all(text, yaml.CBaseLoader))

    def insert(self, line: int, column: int, text: str) -> None:
        """Lines keep their numbers, so positions stay good if edits run from right to left."""
        old = self.lines[line]
        self.lines[line] = old[:column] + text.replace("\n", self._newline) + old[column:]

    def append(self, cards: Sequence[Mapping[str, Any]]) -> None:
        """After the last card, at its indentation, and above any comment on what follows."""
        lines, node = self.lines, entry(self.root, "cards")
        margin, above, end = "  ", "", (node or self.root).end_mark
        if node is None:
            above = "cards:\n"
        elif self.data["cards"]:
            if not isinstance(node, yaml.SequenceNode) or node.flow_style:
                mend = "Start each card on its own line with '- '."
                raise self.fault(node.start_mark.line, f"`cards` cannot be added to. {mend}")
            dashes = (line for line in lines[node.start_mark.line :] if line.lstrip()[:1] == "-")
            margin, above = next(dashes, margin).partition("-")[0], "\n"
        else:
            lines[end.line] = re.sub(r" *\[ *\]", "", lines[end.line], count=1)
        last = min(end.line if end.column else end.line - 1, len(lines) - 1)
        while not lines[last].strip() or lines[last][: len(margin) + 1].lstrip().startswith("#"):
            last -= 1
        ending = "" if lines[last].endswith(("\n", "\r")) else "\n"
        added = "\n".join(card_yaml(card, margin) for card in cards)
        self.insert(last, len(lines[last]), ending + above + added)
        self.data["cards"] = [*self.data.get("cards", ()), *Document(str(self.file), added).root]

    def text(self) -> str:
        """The edited file, once it is seen to mean `data` and nothing else."""
        text = "".join(self.lines)
        try:
            as_read = Document(str(self.file), re.sub("\r\n?", "\n", text))
            if _trimmed(as_read.root) == _trimmed(self.data):
                return self._mark + text
        except DeckError:
            pass
        raise self.fault(0, "this file's layout cannot be edited safely. Make the change by hand.")

    def save(self) -> None:
        write_text(self.file, self.text())

    def fault(self, line: int, message: str) -> DeckError:
        return DeckError(Problem(str(self.file), line + 1, message))


def entry(mapping: Any, key: str) -> Any:
    """The node under a key of a mapping node, if there is one."""
    return next((value for name, value in mapping.value if name.value == key), None)


def _trimmed(data: Any) -> Any:
    """Text at the very end of a file gains a newline when something is put after it."""
    if isinstance(data, dict):
        return {key: _trimmed(value) for key, value in data.items()}
    return [_trimmed(item) for item in data] if isinstance(data, list) else data.rstrip("\n")
