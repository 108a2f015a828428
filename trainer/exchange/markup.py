"""HTML and plain text as Markdown that shows the same thing.

html-to-markdown does the work. Maths and media are lifted out first and put back afterwards, and
the escapes that change nothing are dropped, so that a deck reads as if a person had typed it.
"""

import re
from collections.abc import Callable
from functools import cache
from html import escape, unescape

from trainer.deck.model.latex_spans import formulas
from trainer.exchange.latex_text import latex_as_html
from trainer.exchange.pictures import PICTURE, pictures, source_of

Embed = Callable[[str, str], str]
"""Takes the source and the label of a picture or sound, and gives its Markdown."""

HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
"""A style that hides its element."""

_UNWANTED = re.compile(
    r"\x1b\[[\d;]*[a-zA-Z]|"  # a colour code, whole
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_LIFTED = re.compile("\ufdd4(\\d{1,7})\ufdd5")  # noncharacters, which `cleaned` text never holds
_ORDINARY = re.compile(r"(?!\d+[.)])\w[^][<&\\$*_`~\n]*")
_UNSEEN = r"<(?P<unseen>script|style)\b.*?(?:</(?P=unseen)\s*>|\Z)|<!--.*?(?:-->|\Z)"
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_PARTING_TAG = re.compile(r"(?i)<(?:br|/?div|/?p|/?li)\b[^<>]*>")
_LINK = re.compile(
    r"""<a\b[^<>]*\bhref=["']?([^"'\s<>]*)[^<>]*>((?:(?!</?a\b).)*+)</a>""", re.S | re.I
)
_DOCUMENT = re.compile(r"\[latex\]((?:(?!\[/?latex\]).)*+)\[/latex\]", re.DOTALL | re.IGNORECASE)
_SHORT_FORMULA = re.compile(r"\[(\$\$?)\]((?:(?!\[/?\$\$?\]).)*+)\[/\1\]", re.DOTALL)
# Each branch stops at the next opener of its own kind, so unclosed ones cost linear time.
_SPECIAL = re.compile(
    r"(?=[<\\\[$])(?!</[a-z]++>|<(?:[biu]|li|ul|span[^<>]*)>)(?:"  # the commonest tags first
    + _UNSEEN
    + f"| (?P<picture>{PICTURE})"
    + r"""
    | <(?P<code>code|pre)\b .*? (?:</(?P=code)>|\Z)
    | \\\( (?P<inline> (?:\\[^()]|[^\\])++ ) \\\)
    | \\\[ (?P<display> (?:\\[^][]|[^\\])++ ) \\\]
    | <anki-mathjax(?P<block>[^<>]*)> (?P<element> (?:(?!</?anki-mathjax).)*+ ) </anki-mathjax>
    | \$\$ (?P<double> [^$]++ ) \$\$
    | (?<![\w$]) \$ (?![\s,.;:/)]) (?P<single> (?:[^$<\n]|<(?![a-z/]))++ ) (?<![\s(]) \$ (?!\w)
    | <(?P<script>sub|sup)\b[^<>]*> (?P<raised> .{0,200}? ) </(?P=script)>
    | (?P<indented> <(?:br|div)[ /]*> )
        (?P<indent> (?:(?:&nbsp;|\xa0)[ ]?){2,}+ ) (?!</?(?:br|div))
    | (?P<bracket> <(?![a-z/!][^<>]*>) | <!(?!--) ) )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_SCRIPTS = {
    "sup": ("^", str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")),
    "sub": ("_", str.maketrans("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ")),
}
# Markdown sees no emphasis in `a**, b**` or `**a:**b`, so the punctuation goes outside it.
_EMPHASIS = "(?:b|i|strong|em)>"
_CRAMPED = re.compile(
    rf"""(?=[<,.:;!?)"]) (?: (?<![\s>]) (<{_EMPHASIS}) ([,.:;][ ]?|[("])
    | ([,.:;!?)"]) (</{_EMPHASIS}) (?=[\w\ufdd6]) )""",
    re.VERBOSE,
)
# Highlighting add-ons put code in a table beside its line numbers.
_NUMBERED_CODE = re.compile(
    r"<table\b(?:(?!<table|<pre).)*+<pre\b[^<>]*>(?:[\d\s]|</?(?:span|br)[^<>]*>)*+</pre>"
    r"(?:(?!<table|<pre).)*+(<pre\b(?:(?!</?table|</pre>).)*+</pre>)(?:(?!</?table).)*+</table>",
    re.DOTALL,
)
_EMPTY_LINES = re.compile(r"\n\s*\n")
_ESCAPE = re.compile(
    r"""(?:^|(?=[]`<\\$])) (?:
    (?P<kept> (?P<ticks>`++) .+? (?<!`)(?P=ticks)(?!`) | <https?://[^\s<>]*> | \]\([^()\s]*\)
        | \\` | \\\\(?!\w|[ ]\w) | \\&(?=\\?\#?\w+;) | \\<(?=[\w.+\\-]+[:@]) | (?:\\~){2,}
        | (?<![^\W_])\\_(?![ ]) | (?<![ ])\\_(?![^\W_]) | (?<![ ])\\\* | \\\*(?![ ])
        | ^[ >]* (?:-[ ]|\d+\.[ ])? (?: \\> | (?: \\[-+=\#] | \d+\\[.)] ) (?![^\s\\]) ) )
    | (?P<link> \\\]\( ) | (?P<definition> \\\]: ) | (?P<bar> \\\| ) | (?P<dollar> \$ )
    | \\ (?P<needless> [^\w\s] | _ ) )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def cleaned(text: str) -> str:
    """Without control codes, which no deck may hold."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNWANTED.sub("", re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text))


def without_scripts(html: str) -> str:
    return re.sub(_UNSEEN, "", html, flags=re.DOTALL | re.IGNORECASE)


def without_tags(html: str) -> str:
    """Still HTML: entities stay."""
    return _TAG.sub("", _PARTING_TAG.sub(" ", html)) if "<" in html else html


def text_as_html(text: str) -> str:
    """Only maths and `code` will be read as more than text."""
    html = re.sub("`([^`\n]+)`", r"<code>\1</code>", escape(text.strip(), quote=False))
    return html.replace("\n", "<br>")


def from_html(html: str, embed: Embed, hidden: bool = False) -> str:
    """`html` is already `cleaned`. With `hidden`, what only a script would reveal is shown too."""
    if _ORDINARY.fullmatch(html := html.strip()):
        return " ".join(html.split())
    lifter = _Lifter(embed, hidden)
    html = _CRAMPED.sub(_uncramped, lifter.lift(prepared(html)))
    text = _converter(hidden)(html)
    if "\\" in text or "$" in text:
        text = _with_needed_escapes(text, lifter.maths)
    text = text.replace("\xa0", " ")
    if lifter.pieces:
        text = _LIFTED.sub(lifter.put_back, text)
    text = _EMPTY_LINES.sub("\n\n", text.replace("  \n\n", "\n\n")).strip()
    return text if "\n" in text else as_list_if_bulleted(text.removeprefix("> "))


def as_list_if_bulleted(line: str) -> str:
    """On a line of its own, `- 7` is shown as typed, and would read as a negative number."""
    return f"* {line[2:]}" if line.startswith(("- ", "+ ")) else line


def prepared(html: str) -> str:
    """With Anki's LaTeX tags as MathJax, and without line numbers and links that lead nowhere."""
    if "[/" in html:
        html = _DOCUMENT.sub(lambda found: latex_as_html(_latex_in(found[1])), html)
        html = _SHORT_FORMULA.sub(lambda found: latex_as_html(_latex_in(*found.group(2, 1))), html)
    if "<pre" in html:
        html = _NUMBERED_CODE.sub(r"\1", html)
    return _LINK.sub(_without_needless_link, html) if "href" in html else html


def _latex_in(html: str, delimiter: str = "") -> str:
    lines = re.sub(r"(?i)<(?:br|div)\b[^<>]*>", "\n", html)
    latex = unescape(_TAG.sub("", lines)).replace("\xa0", " ")
    return f"{delimiter}{latex}\n{delimiter}"  # the line's end closes any comment


def _without_needless_link(link: re.Match[str]) -> str:
    """A picture on the web becomes a link itself, and Markdown has no link within a link."""
    address, content = link.groups()
    if not re.match(r"(?i)https?:|mailto:", address) or not content.strip():
        return content
    remote = [source for source in pictures(content) if re.match("(?i)https?:", source)]
    if not remote:
        return link[0]
    return content if unescape(address) in remote else f'{content} <a href="{address}">link</a>'


def _uncramped(found: re.Match[str]) -> str:
    return "".join(filter(None, found.group(2, 1, 4, 3)))


@cache
def _converter(hidden: bool) -> Callable[[str], str]:
    """Loaded on first use, since notes and plain tables need none."""
    import html_to_markdown as htm

    options = htm.ConversionOptions(
        bullets="-",
        compact_tables=True,
        escape_asterisks=True,
        escape_misc=True,
        escape_underscores=True,
        exclude_selectors=["noscript", "svg"],
        extract_metadata=False,
        preprocessing=htm.PreprocessingOptions(False, htm.PreprocessingPreset.MINIMAL),
        # Left as the default strings, these are looked up at each call, which doubles its time.
        code_block_style=htm.CodeBlockStyle.BACKTICKS,
        heading_style=htm.HeadingStyle.ATX,
        hidden_content=htm.HiddenContent.ALL if hidden else htm.HiddenContent.DROP,
        highlight_style=htm.HighlightStyle.BOLD,
        inline_data_media=htm.InlineDataMedia.KEEP,
        link_style=htm.LinkStyle.INLINE,
        list_indent_type=htm.ListIndentType.SPACES,
        newline_style=htm.NewlineStyle.SPACES,
        output_format=htm.OutputFormat.MARKDOWN,
        tier_strategy=htm.TierStrategy.AUTO,
        url_escape_style=htm.UrlEscapeStyle.ANGLE,
        whitespace_mode=htm.WhitespaceMode.NORMALIZED,
    )

    def convert(html: str) -> str:
        try:
            return htm.convert(f"<div>{html}</div>", options).content or ""
        except htm.ConversionError:
            return unescape(without_tags(html))

    return convert


def _with_needed_escapes(text: str, maths: bool) -> str:
    prices_are_safe = not maths and "$" in text and not any(formulas(text))
    table = "| ---" in text

    def rewritten(found: re.Match[str]) -> str:
        if found["dollar"]:
            return "$" if prices_are_safe and text[found.end() :][:1].isdigit() else r"\$"
        if found["link"] or found["definition"]:  # `\(` would open a formula
            return "]&#40;" if found["link"] else r"]\:"
        return "|" if found["bar"] and not table else found["needless"] or found[0]

    return _ESCAPE.sub(rewritten, text)


class _Lifter:
    """Stands a number in for each piece of Markdown that the converter must not touch."""

    def __init__(self, embed: Embed, hidden: bool) -> None:
        self.embed, self.hidden = embed, hidden
        self.pieces: list[str] = []
        self.maths = False

    def lift(self, html: str) -> str:
        return _SPECIAL.sub(self._special, html)

    def put_back(self, found: re.Match[str]) -> str:
        piece = "".join(self.pieces[int(found[1]) : int(found[1]) + 1])
        beside = found.string[found.end() : found.end() + 1]
        if piece.startswith("$") and piece[1] != "$" and (beside.isdigit() or beside == "\ufdd4"):
            return rf"\({piece[1:-1]}\)"  # `$2$3` would be two prices
        return piece

    def _special(self, found: re.Match[str]) -> str:
        match found.lastgroup:
            case "code":
                return found[0]
            case "inline" | "single":
                return self._formula(found[found.lastgroup], False)
            case "display" | "double":
                return self._formula(found[found.lastgroup], True)
            case "element":
                return self._formula(found["element"], "true" in found["block"])
            case "picture":
                return self._picture(found[0])
            case "raised":
                return self._script(found["script"].lower(), found["raised"])
            case "indent":
                return found["indented"] + self._stand_in("&nbsp;" * len(unescape(found["indent"])))
            case "bracket":
                return escape(found[0])
        return ""

    def _stand_in(self, markdown: str) -> str:
        self.pieces.append(markdown)
        return f"\ufdd4{len(self.pieces) - 1}\ufdd5"

    def _formula(self, html: str, display: bool) -> str:
        latex = " ".join(unescape(without_tags(html)).split())
        if not latex:
            return ""
        self.maths = True
        if latex.endswith("\\"):
            latex += " "
        if "$" in latex:
            return self._stand_in(rf"\[{latex}\]" if display else rf"\({latex}\)")
        return self._stand_in(f"$${latex}$$" if display else f"${latex}$")

    def _picture(self, tag: str) -> str:
        opening = tag.partition(">")[0]
        is_hidden = HIDDEN.search(opening) or re.search(
            r"""["'\w] hidden\b(?![^=]*["'])""", opening
        )
        source, label = source_of(tag)
        if not source or (is_hidden and not self.hidden):
            return ""
        return self._stand_in(self.embed(source, label))

    def _script(self, tag: str, html: str) -> str:
        sign, small = _SCRIPTS[tag]
        text = unescape(without_tags(html)).strip()
        if all(ord(c) in small for c in text):
            return text.translate(small)
        if text in ("st", "nd", "rd", "th", "e", "er", "®", "™") and tag == "sup":
            return text
        return f"{sign}{self.lift(html)}" if len(text) == 1 else f"{sign}({self.lift(html)})"
