"""Text copied from a page, whose line breaks no longer fall between its cards."""

import re

from trainer.exchange.literals import PROTECTED
from trainer.exchange.markdown.lines import NoteLine

WRAP = 60
"""No line shorter than this was broken for its length."""

_ASKING = r"(?:Wh[a-z]+|How|Is|Are|Does|Do|Can|Should|State|Define|Give|Name|Explain|Write)\b"
_SENTENCE_END = re.compile(
    rf"""[.!?]["'”’)*]* \s* (?={_ASKING})  # before a word that starts a question
    # Or not after an abbreviation or an initial, and before a capital, even with no space:
    | (?<!\b[a-z]\.[a-z])(?<!\b(?:vs|cf|Dr|Mr|St|Eq))(?<!\bFig)(?<!\b[A-Z](?=\.[ ][A-Z]\.))
      [.!?]["'”’)*]* (?: \s+(?=[^\sa-z]) | (?<=(?:[a-z\d)]|{PROTECTED}){{2}}.)(?=[A-Z][a-z]) )
    | [。！](?=.)""",
    re.VERBOSE,
)
_SETTING = re.compile(
    rf"(?:Suppose|Assume|Consider|Imagine|Let|True or false)\b|You [^.]*(?:\d|{PROTECTED})"
)
"""The start of a sentence that sets the scene for a question."""
_LAST_RESORTS = [
    re.compile(each)
    for each in (
        rf"(?<=\S)\s+(?={_ASKING}|(?:For|In|If|Given|With|As|An?|The|Under) )",
        rf"[.!;]\s+(?=\S)|{PROTECTED}\s+(?=[A-Z])",
        r"(?<=\S)\s+(?=[A-Z][a-z]* \S)",
    )
]


def question_start(text: str) -> int:
    """Where an answer that runs into the next question ends, or 0 if nothing shows it."""
    starts = [found.end() for found in _SENTENCE_END.finditer(text) if found.end() < len(text)]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        sentence = text[start:end].rstrip()
        if end == len(text) or sentence.endswith("?") or _SETTING.match(sentence):
            return start
    resorts = _LAST_RESORTS if text.endswith("?") else _LAST_RESORTS[:2]
    return next((found.end() for each in resorts if (found := each.search(text))), 0)


def unwrapped(lines: list[NoteLine]) -> list[NoteLine]:
    """With each `question ::: answer` that was broken in mid-sentence on one line again."""
    groups: list[list[NoteLine]] = []
    for line in lines:
        if groups and _runs_on(groups[-1][-1].text.rstrip(), line.text):
            groups[-1].append(line)
        else:
            groups.append([line])
    whole = []
    for group in groups:
        text = " ".join(each.text for each in group)
        whole += [NoteLine(group[0].number, text)] if " ::: " in text else group
    return whole


def _runs_on(before: str, after: str) -> bool:
    if after.startswith("::: "):
        return before.endswith("?")
    broken = len(before) >= WRAP and (before[-1].isalpha() or before[-1] == ",")
    return broken and after[:1].islower() and not (before[0].islower() and "::" in after)
