"""The check of a card against its source: what does the source show that the card does not?

Most sides pass by a comparison of word lists, with tags taken for spaces or else for nothing. Only
when both find something missing is the HTML parsed, by another parser than the converter's, to see
what a browser would really show.
"""

import re
from html import unescape
from unicodedata import normalize

from trainer.display.markdown.blocks import read
from trainer.exchange.markup import HIDDEN, Embed, prepared, without_tags
from trainer.exchange.pictures import SOUND, pictures

# Signs that Markdown or LaTeX use as markup prove nothing by being there or not.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+|[^][\w\s\\(){}$*`~|#>&:/\u200b-\u200f]")
_MARKUP = re.compile(rf"<[a-zA-Z/!][^<>]*>|&nbsp;|&amp;|{SOUND}")
_MARKUP_AS_SPACE = bytes.maketrans(rb"[]\(){}$*_`~|#>&:/", b" " * 18)
_EMPHASIS = re.compile(r"[*_`~^\\]|(?<=[_^])\(")
_NOT_IN_MARKDOWN = {
    "the layout of a formula": re.compile(r"<m(?:sqrt|root|table|over|under)\b"),
    "the numbering of a list": re.compile(
        r"""<(?:ol|li) [^<>]*(?:type(?:=["']?[aAiI]|: *(?:lower|upper))|reversed|value=)"""
    ),
    "the text or tick in a box": re.compile(
        r"""<input\b(?:[^<>]*\bchecked|(?![^<>]*type=["']?[^"'t])[^<>]*\bvalue=["']?[^"'>])"""
    ),
    "the line through some text": re.compile(r"line-through[^<>]*>"),
    "the raising or lowering of some text": re.compile(r"vertical-align: *su[bp][^<>]*>"),
}
_MARK = re.compile(r"<(?:u>|mark|[^<>]*(?:color|underline))")
_COLOUR = "(?:red|blue|green|yellow|orange|purple|pink)"
_MENTION_OF_MARK = re.compile(
    rf"\b(?:underlined|highlighted|colou?red|in {_COLOUR}\b|{_COLOUR} (?:word|text|part|letter))",
)
_UNSEEN = ["head", "noscript", "script", "style", "svg", "template", "annotation", "rp"]
_PARTING = "br div p li tr td th dt dd h1 h2 h3 h4 h5 h6 hr pre option rt blockquote".split()  # noqa: SIM905


def lost(html: str, markdown: str, embed: Embed) -> list[str]:
    """Its lost content, and whatever carries meaning in HTML and has no form in Markdown."""
    missing = lost_content(html, markdown, embed)
    if "<" in html:
        missing += [name for name, markup in _NOT_IN_MARKDOWN.items() if markup.search(html)]
    return missing


def lost_marks(html: str) -> list[str]:
    """Colour and underlining are ornament, unless the question speaks of them."""
    if _MARK.search(html) and _MENTION_OF_MARK.search(without_tags(html).lower()):
        return ["the colour or underlining that it speaks of"]
    return []


def lost_content(html: str, markdown: str, embed: Embed) -> list[str]:
    """The words, numbers and signs (a formula's too) and the pictures that the Markdown lacks."""
    names = [name for name in pictures(html) if embed(name, "").rpartition("](")[2] not in markdown]
    if not names and _pieces(unescape(_MARKUP.sub(" ", html))) <= _pieces(markdown):
        return []
    kept = set(_words(_EMPHASIS.sub("", markdown)))
    if not names and kept.issuperset(_words(unescape(without_tags(html)))):
        return []
    kept.update(_words(markdown), _words(unescape(markdown)))
    visible, text, pieces = _visible(prepared(html))
    # A tag within a word may or may not part it in Markdown, so either spelling will do.
    parts = set(_words(pieces)) - kept
    missing = [
        word
        for word in dict.fromkeys(_words(text))
        if word not in kept and (word in parts or any(part in word for part in parts))
    ]
    shown = set(map(_name, pictures(visible)))
    return missing + [name for name in map(_name, names) if name in shown]


def lost_in_tables(markdown: str) -> list[str]:
    """A table does not show the cells of a row that is wider than its heading."""
    if "|" not in markdown or "\n" not in markdown:
        return []
    shown = []
    for block in read(markdown):
        cells = [run for row in block.rows for cell in row for run in cell.runs]
        shown += [run.text for run in (*block.runs, *cells)]
    rows = re.sub(r"\]\([^()]*\)|&#?\w+;", " ", " ".join(re.findall(r"(?m)^\|.*", markdown)))
    kept = set(_words(" ".join(shown)))
    return [word for word in dict.fromkeys(_words(rows)) if word.isalnum() and word not in kept]


def _pieces(text: str) -> set[bytes]:
    """What stands between spaces and markup. This is several times as fast as finding words."""
    return set(text.encode(errors="replace").translate(_MARKUP_AS_SPACE).split())


def _words(text: str) -> list[str]:
    return _WORD.findall(normalize("NFKC", text).replace("−", "-"))


def _name(source: str) -> str:
    return "a drawing" if source.startswith("data:") else source


def _visible(html: str) -> tuple[str, str, str]:
    """The HTML without what is hidden; its text; and its text parted at every tag."""
    from bs4 import BeautifulSoup, Tag

    def is_hidden(tag: Tag) -> bool:
        return tag.has_attr("hidden") or bool(HIDDEN.search(str(tag.get("style", ""))))

    page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for tag in page.find_all(is_hidden):
        tag.extract()
    visible = str(page)
    for tag in page.find_all(_UNSEEN):
        tag.extract()
    for tag in page.find_all(_PARTING):
        tag.insert_before(" ")
        tag.insert_after(" ")
    text, pieces = (re.sub(SOUND, " ", page.get_text(gap)) for gap in ("", " "))
    return visible, text, pieces
