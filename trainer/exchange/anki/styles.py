"""What a note type's style sheet hides."""

import re

from trainer.exchange.markup import HIDDEN

_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)")
_RULE = re.compile(
    r"""@[^{};@]*+ \{ (?:[^{}]|\{[^{}]*+\})*+ \}  # an at-rule, which holds only at times
    | (?<![^};]) (?P<selectors>[^{};]++) \{ (?P<body>[^{}]*+) \}""",
    re.VERBOSE,
)
_ELEMENT_OR_CHILD = re.compile(r"(?<![\w.#-])\w+(?=[.#])|>")
"""What a selector such as `.card > div.extra` says besides its classes and ids."""
_CLASS_OR_ID = re.compile(r"""\s(class|id)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")


def hiding_selectors(css: str, template: str) -> set[str]:
    """Such as `.hidden` and `#extra`, alone or within the card or an element of the template."""
    hiding: set[str] = set()
    present = {".card", "#qa", "body"}.union(*map(_selectors, _CLASS_OR_ID.finditer(template)))
    for selectors, body in _RULE.findall(_COMMENT.sub("", css)):
        simple = []
        for selector in selectors.split(","):
            *outer, own = _ELEMENT_OR_CHILD.sub(" ", selector).split() or [""]
            if present.issuperset(outer) and re.fullmatch(r"[.#][\w-]+", own):
                simple.append(own)
        if HIDDEN.search(body):
            hiding.update(simple)
        elif re.search(r"\b(?:display|visibility)\s*:", body):
            hiding.difference_update(simple)
    return hiding


def styled(html: str, hiding: set[str]) -> str:
    """With the `hidden` attribute on each element that one of these selectors names."""

    def marked(attribute: re.Match[str]) -> str:
        return f"{attribute[0]} hidden" if hiding & _selectors(attribute) else attribute[0]

    return _CLASS_OR_ID.sub(marked, html)


def _selectors(attribute: re.Match[str]) -> set[str]:
    sign = "." if attribute[1] == "class" else "#"
    return {sign + name for name in attribute[2].strip("\"'").split()}
