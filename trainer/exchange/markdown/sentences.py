"""Text copied from a page, whose line breaks no longer fall between its cards."""

import re

from trainer.exchange.markdown.lines import HIDDEN, Line

WRAP = 60
"""No line shorter than this was broken for its length."""

_ASKING = r"(?:Wh[a-z]+|How|Is|Are|Does|Do|Can|Should|State|Define|Give|Name|Explain|Write)\b"
_SENTENCE_END = re.compile(
    rf"""[.!?]["'”’)*]* \s* (?={_ASKING})
    | (?<!\b[a-z]\.[a-z])(?<!\b(?:vs|cf|Dr|Mr|St|Eq))(?<!\bFig)(?<!\b[A-Z](?=\.[ ][A-Z]\.))
      [.!?]["'”’)*]* (?: \s+(?=[^\sa-z]) | (?<=[a-z\d){HIDDEN}]{{2}}.)(?=[A-Z][a-z]) )
    | [。！](?=.)""",
    re.VERBOSE,
)
_SETTING = re.compile(r"(?:Suppose|Assume|Consider|Imagine|Let|True or false)\b|You [^.]*[\d\0]")
_LAST_RESORTS = [
    re.compile(each)
    for each in (
        rf"(?<=\S)\s+(?={_ASKING}|(?:For|In|If|Given|With|As|An?|The|Under) )",
        rf"[.!;]\s+(?=\S)|{HIDDEN}\s+(?=[A-Z])",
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


def unwrapped(lines: list[Line]) -> list[Line]:
    """With each `question ::: answer` that was broken in mid-sentence on one line again."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _runs_on(groups[-1][-1].mask.rstrip(), line.mask):
            groups[-1].append(line)
        else:
            groups.append([line])
    whole = []
    for group in groups:
        text, mask = " ".join(each.text for each in group), " ".join(each.mask for each in group)
        whole += [Line(group[0].number, text, mask)] if " ::: " in mask else group
    return whole


def _runs_on(before: str, after: str) -> bool:
    if after.startswith("::: "):
        return before.endswith("?")
    broken = len(before) >= WRAP and (before[-1].isalpha() or before[-1] == ",")
    return broken and after[:1].islower() and not (before[0].islower() and "::" in after)
