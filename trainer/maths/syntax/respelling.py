"""A table of spellings, each with the plainer text that it stands for."""

import re
from collections.abc import Callable
from functools import cached_property

Replacement = str | Callable[[re.Match[str]], str]

LETTER = r"[^\W\d]"
"""The pattern for a letter of any alphabet, or an underscore."""


class Respelling:
    """Called on a text, it applies its rules in order. They are compiled when first needed.

    `only_if` is a pattern that is quick to look for. A text without it skips every rule.
    """

    def __init__(self, *rules: tuple[str, Replacement], flags: int = 0, only_if: str = "") -> None:
        self.rules, self.flags, self.may_apply = rules, flags, re.compile(only_if).search

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Replacement]]:
        return [(re.compile(pattern, self.flags), plain) for pattern, plain in self.rules]

    def __call__(self, text: str) -> str:
        if not self.may_apply(text):
            return text
        for pattern, plain in self._compiled:
            if pattern.search(text):  # This is quicker than a `sub` that changes nothing.
                text = pattern.sub(plain, text)
        return text
