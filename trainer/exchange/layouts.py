"""HTML converted and checked against its source, once for each layout.

Most of a deck's fields differ only in their words. So the plain words and formulas are taken out,
and a numbered slot stands for each. If the layout converts with every slot kept and nothing else
lost, so does any field that has it, since its words go back in exactly as they were.
"""

import re
from functools import lru_cache
from itertools import count

from trainer.exchange.losses import lost
from trainer.exchange.markup import Embed, from_html
from trainer.exchange.pictures import pictures

LONGEST_KEPT = 2000

_SLOT = "\ufdd3"
_WORDS = re.compile(
    r"""( [>;(\ufdd7-\ufdd9] [ ]? )  # what comes before: a tag, an entity, `\(` or a cloze mark
    ( (?<=\\\() (?![ ]) (?: [^<>&\\\n\t\xa0\ufdd6-\ufdd9] | \\[^()<>&\s] )++ (?<![ \\]) (?=\\\))
    | (?: (?<![;(])(?<![;(][ ]) | (?<=&nbsp;) ) (?!\d+[.)])  # or text that needs no escape
        [^\W_] (?: [^][<>&\\*_`~|\n\t\xa0\ufdd6-\ufdd9]* [^\W_] )? )""",
    re.VERBOSE,
)
_WORDS_MATTER = re.compile(r"  |\$|\[/|href|<math|<pre|<su[bp]|\\\)(?:<[^<>]*>)+\d")
"""Where what is made of the HTML may depend on its words."""


def converted(html: str, embed: Embed, hidden: bool = False) -> tuple[str, list[str]]:
    """As `from_html` gives it, and what that has `lost`."""
    if len(html) <= LONGEST_KEPT and not _WORDS_MATTER.search(html.lower()) and not pictures(html):
        pieces = _WORDS.split(f">{html}")
        words = pieces[2::3]
        pieces[2::3] = _SLOT * len(words)
        if (layout := _faithful("".join(pieces)[1:], hidden)) is not None:
            return layout.format(*words), []
    markdown = from_html(html, embed, hidden)
    return markdown, lost(html, markdown, embed)


@lru_cache(maxsize=5000)
def _faithful(layout: str, hidden: bool) -> str | None:
    """As Markdown with `{0}`, `{1}` and so on for its slots, unless that loses something."""
    numbers = count()
    html = re.sub(_SLOT, lambda _: f"ʬ{next(numbers)}ʬ", layout)  # a word that no deck has
    markdown = from_html(html, lambda *_: "", hidden)
    if "ʬ" in layout or lost(html, markdown, lambda *_: ""):
        return None
    return re.sub(r"ʬ(\d+)ʬ", r"{\1}", markdown.replace("{", "{{").replace("}", "}}"))
