"""html-to-markdown, called once for each layout of tags.

Most of a deck's fields differ only in their words. So plain words are taken out, the layout that
is left is converted or looked up, and the words go back into the result.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import count

LONGEST_KEPT = 2000

_SLOT = "\ufdd3"
_WORDS_MATTER = re.compile("  |href|<math")
"""The result depends on the words where spaces run together, in a link, and in MathML."""
_PLAIN_WORDS = re.compile(
    r"""([>\xa0][ ]?)  # after a tag or a no-break space
    ( (?!\d+[.)]) [^\s!-/:-@[-`{-~]  # no list's number, and no punctuation first
        [^<>&\\*_`~|[\]\n\t\xa0]* )  # nothing that might need an escape
    (?<![ (]) (?=[ ]?[<\xa0])  # up to the next tag or no-break space""",
    re.VERBOSE,
)


def converted(html: str, hidden: bool) -> str:
    """With more escapes than Markdown needs. With `hidden`, hidden elements are shown too."""
    html = f"<div>{html}</div>".replace("&nbsp;", "\xa0")
    if len(html) > LONGEST_KEPT or _WORDS_MATTER.search(html):
        return _converter(hidden)(html)
    pieces = _PLAIN_WORDS.split(html)
    words = pieces[2::3]
    pieces[2::3] = _SLOT * len(words)
    return _layout("".join(pieces), hidden).format(*words)


@lru_cache(maxsize=2000)
def _layout(html: str, hidden: bool) -> str:
    """As Markdown with `{0}`, `{1}` and so on for its slots, which may be moved or hidden."""
    numbers = count()
    as_words = re.sub(_SLOT, lambda _: f"x{_SLOT}{next(numbers)}{_SLOT}x", html)
    markdown = _converter(hidden)(as_words).replace("{", "{{").replace("}", "}}")
    return re.sub(rf"x{_SLOT}(\d+){_SLOT}x", r"{\1}", markdown)


@cache
def _converter(hidden: bool) -> Callable[[str], str]:
    """Loaded on first use, since notes and plain tables need none."""
    # The package's own `convert` copies all its options at each call, which doubles the time.
    from html_to_markdown import _html_to_markdown as native

    options = native.ConversionOptions(
        bullets="-",
        compact_tables=True,
        escape_asterisks=True,
        escape_misc=True,
        escape_underscores=True,
        exclude_selectors=["noscript", "svg", ".katex-html"],
        extract_metadata=False,
        hidden_content=native.HiddenContent.ALL if hidden else native.HiddenContent.DROP,
        highlight_style=native.HighlightStyle.BOLD,
        inline_data_media=native.InlineDataMedia.KEEP,
        preprocessing=native.PreprocessingOptions(enabled=False),
    )

    def convert(html: str) -> str:
        try:
            return native.convert(html, options).content or ""
        except native.ConversionError:
            return ""  # the check against the source then lists all that was lost

    return convert
