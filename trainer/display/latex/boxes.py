"""Rectangles of text with a baseline, and the ways to put them together."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

# The top, filling, middle and bottom of each bracket that can grow.
_TALL = {
    "(": "⎛⎜⎜⎝",
    ")": "⎞⎟⎟⎠",
    "[": "⎡⎢⎢⎣",
    "]": "⎤⎥⎥⎦",
    "{": "⎧⎪⎨⎩",
    "}": "⎫⎪⎬⎭",
    "⌊": "⎢⎢⎢⎣",
    "⌋": "⎥⎥⎥⎦",
    "⌈": "⎡⎢⎢⎢",
    "⌉": "⎤⎥⎥⎥",
    "|": "││││",
    "‖": "║║║║",
    "∫": "⌠⎮⎮⌡",
}


class Box(NamedTuple):
    lines: tuple[str, ...]  # each padded to the width
    width: int
    baseline: int = 0

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def depth(self) -> int:
        """The number of lines under the baseline."""
        return self.height - self.baseline - 1


def flat(text: str) -> Box:
    return Box((text,), cell_len(text))


def blank(width: int, height: int = 1) -> Box:
    return Box((" " * width,) * height, width)


def beside(*boxes: Box) -> Box:
    """Boxes from left to right on one baseline."""
    above = max((box.baseline for box in boxes), default=0)
    below = max((box.depth for box in boxes), default=0)
    columns = [
        (" " * box.width,) * (above - box.baseline)
        + box.lines
        + (" " * box.width,) * (below - box.depth)
        for box in boxes
    ]
    lines = tuple(map("".join, zip(*columns, strict=True))) or ("",)
    return Box(lines, sum(box.width for box in boxes), above)


def padded(box: Box, width: int, align: str = "c") -> Box:
    spare = width - box.width
    left = {"l": 0, "c": (spare + 1) // 2, "r": spare}[align]  # rightwards, so units line up
    lines = tuple(" " * left + line + " " * (spare - left) for line in box.lines)
    return Box(lines, width, box.baseline)


def stacked(boxes: Sequence[Box], on: int | None = None, align: str = "c") -> Box:
    """Boxes from top to bottom, with the baseline of box number `on`, or else in the middle."""
    width = max(box.width for box in boxes)
    lines = tuple(line for box in boxes for line in padded(box, width, align).lines)
    if on is None:
        return Box(lines, width, (len(lines) - 1) // 2)
    return Box(lines, width, sum(box.height for box in boxes[:on]) + boxes[on].baseline)


def bracket(text: str, height: int, baseline: int) -> Box:
    """A bracket grown to a height, if it is one that can grow."""
    if text not in _TALL or height == 1:
        return flat(text)
    top, filling, middle, bottom = tuple(_TALL[text])
    lines = [top, *filling * (height - 2), bottom]
    if height > 2:
        lines[min(max(baseline, 1), height - 2)] = middle
    return Box(tuple(lines), 1, baseline)


def brace(width: int, over: bool) -> Box:
    left, point, right = "╭┴╮" if over else "╰┬╯"
    arms = max(width, 3) - 3
    return flat(left + "─" * (arms - arms // 2) + point + "─" * (arms // 2) + right)


def framed(box: Box) -> Box:
    rule = "─" * (box.width + 2)
    lines = (f"┌{rule}┐", *(f"│ {line} │" for line in box.lines), f"└{rule}┘")
    return Box(lines, box.width + 4, box.baseline + 1)


def under_radical(box: Box, degree: str) -> Box:
    hook = stacked([blank(0, box.height - 1), flat(degree), flat("╲")], align="r")
    lines = ("┌" + "─" * (box.width + 1), *(f"│ {line}" for line in box.lines))
    baseline = box.baseline + 1
    return beside(hook._replace(baseline=baseline), Box(lines, box.width + 2, baseline))
