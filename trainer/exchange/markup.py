"""HTML and plain text as Markdown that shows the same thing.

html-to-markdown does the work. Maths and media are protected from it, and the escapes that change
nothing are dropped afterwards, so that a deck reads as if a person had typed it.

Each branch of the long patterns here starts with a fixed character, which lets a search skip the
text between. Each stops at the next opener of its own kind, so unclosed ones cost linear time.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from html import escape, unescape

from trainer.deck.model.latex_spans import formulas
from trainer.exchange.latex_text import latex_as_html
from trainer.exchange.literals import PROTECTED, protected, restored
from trainer.exchange.pictures import PICTURE, pictures, source_of

Embed = Callable[[str, str], str]
"""Takes the source and the label of a picture or sound, and gives its Markdown."""

HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
"""A style that hides its element."""
UNSEEN = (
    r"<script\b.*?(?:</script\s*>|\Z)|<style\b.*?(?:</style\s*>|\Z)"
    r"|<!--.*?(?:-->|\Z)|<!\[(?:end)?if[^<>]*>"
)

_NEEDS_NO_CONVERTING = re.compile(r"(?!\d+[.)])\w[^][<&\\$*_`~\n]*")
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_PARTING_TAG = re.compile(r"(?i)</?(?:br|div|p|li|t[dh]|d[dt]|h\d)\b[^<>]*>")
_LINK = re.compile(r"""(?is)<a\b[^<>]*\bhref=["']?([^"'\s<>]*)[^<>]*>((?:(?!</?a\b).)*+)</a>""")
_LATEX = re.compile(r"(?is)\[(latex|\$\$?)\]((?:(?!\[/?\1\]).)*+)\[/\1\]")
_NUMBERED_CODE = re.compile(
    r"""<table\b (?:(?!<table|<pre).)*+
    <pre\b[^<>]*> (?: [\d\s] | </?(?:span|br)[^<>]*> )*+ </pre>  # the line numbers
    (?:(?!<table|<pre).)*+ ( <pre\b (?:(?!</?table|</pre>).)*+ </pre> )  # the code
    (?:(?!</?table).)*+ </table>""",
    re.VERBOSE | re.DOTALL,
)
_PASTED_FORMULA = re.compile(
    r"""(?:<span[^<>]*mwe-math-mathml[^<>]*>)?  # Wikipedia hides its MathML, and shows a picture
    <math\b (?:(?!</?math|<annotation).)*+ <annotation[^<>]*x-tex[^<>]*> ([^<]*+)
    (?:(?!</?math).)*+ </math> (?:</span><img[^<>]*mwe-math[^<>]*>)?""",
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = re.compile(
    UNSEEN
    + r"""
    | <(?P<code>code|pre)\b .*? (?:</(?P=code)>|\Z)
    | \\\( (?P<inline> (?:\\[^()]|[^\\])++ ) \\\)
    | \\\[ (?P<display> (?:\\[^][]|[^\\])++ ) \\\]
    | <anki-mathjax(?P<block>[^<>]*)> (?P<element> (?:(?!</?anki-mathjax).)*+ ) </anki-mathjax>
    | \$\$ (?P<double> [^$]++ ) \$\$
    # Single dollars, unless they look like prices or a shell's variables:
    | \$ (?<![\w$]\$) (?![\s,.;:/)]) (?P<single> (?:[^$<\n]|<(?![a-z/]))++ ) (?<![\s(]) \$ (?!\w)
    | <(?P<script>sub|sup)\b[^<>]*> (?P<raised> .{0,200}? ) </(?P=script)>
    # Spaces that indent a line which is not empty:
    | <(?:br|div)[ /]*> (?:<span[^<>]*>)?
        (?P<indent> (?:(?:&nbsp;|\xa0)[ ]?){2,}+ ) (?!</?(?:br|div))
    | < (?: (?![a-z/!][^<>]*>) | !(?!--) ) (?P<no_tag>)
    | """
    + PICTURE,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_SCRIPTS = {
    "sup": ("^", str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")),
    "sub": ("_", str.maketrans("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ")),
}
# Markdown sees no emphasis in `a**, b**` or `**a:**b`, so the punctuation goes outside it.
_PUNCTUATION_FIRST = re.compile(r"""(<(?<![\s>]<)(?:b|i|strong|em)>)([,.:;] ?|[("])""")
_PUNCTUATION_LAST = re.compile(r"""([,.:;!?)"])(</(?:b|i|strong|em)>)(?=[\w\ufdd6])""")
_OPEN, _CLOSE = "\ufdd4\ufdd5"
"""Stand around an inline formula until its neighbours show which delimiters it needs."""
_DOLLAR = protected("$")
_FORMULA_THAT_TOUCHES = re.compile(rf"{_OPEN}({PROTECTED}*){_CLOSE}(?=[\d{_OPEN}{_DOLLAR}])")
_EMPTY_LINES = re.compile(r"\n\s*\n")
_ESCAPE = re.compile(
    r"""
    # Code, addresses and the escapes that Markdown needs all stay as they are.
    `(`*+) .+? (?<!`)`\1(?!`) | <https?://[^\s<>]*> | \]\([^()\s]*\)
    | \\` | \\\\(?!\w|[ ]\w) | \\~(?:\\~)+
    | \\&(?=\\?\#?\w+;) | \\<(?=[\w.+\\-]+[:@])  # these would start an entity or a link
    | \n[ >]* (?:-[ ]|\d+\.[ ])?  # and these a quotation, a list or a heading
        (?: \\> | (?: \\[-+=\#] | \d+\\[.)] ) (?![^\s\\]) )
    # Each of the rest is rewritten.
    | \\\] (?P<link>[(:]) | \\(?P<bar>\|) | \$(?P<dollar>)
    | \\ (?P<needless> [^\w\s*] | (?<=[ ]\\)[*_](?=[ ]) | (?<=[^\W_]\\)_(?=[^\W_]) )""",
    re.VERBOSE | re.DOTALL,
)


def without_tags(html: str) -> str:
    """Still HTML: entities stay."""
    return _TAG.sub("", _PARTING_TAG.sub(" ", html)) if "<" in html else html


def text_as_html(text: str) -> str:
    """Only maths and `code` will be read as more than text."""
    html = re.sub("`([^`\n]+)`", r"<code>\1</code>", escape(text.strip(), quote=False))
    return html.replace("\n", "<br>")


def from_html(html: str, embed: Embed, hidden: bool = False) -> str:
    """`html` is already `cleaned`. With `hidden`, what only a script would reveal is shown too."""
    if _NEEDS_NO_CONVERTING.fullmatch(html := html.strip()):
        return " ".join(html.split())
    html = _SPECIAL.sub(partial(_special, embed, hidden), prepared(html))
    html = _PUNCTUATION_LAST.sub(_swapped, _PUNCTUATION_FIRST.sub(_swapped, html))
    text = _converter(hidden)(f"<div>{html}</div>")
    if "\\" in text or "$" in text:
        text = _with_needed_escapes(text)
    if _OPEN in text:
        text = _FORMULA_THAT_TOUCHES.sub(lambda found: rf"\({found[1]}\)", text)  # not `$2$3`
        text = text.replace(_OPEN, "$").replace(_CLOSE, "$")
    text = restored(text.replace("\xa0", " ").replace("  \n\n", "\n\n"))
    text = _EMPTY_LINES.sub("\n\n", text).strip()
    return text if "\n" in text else as_list_if_bulleted(text.removeprefix("> "))


def as_list_if_bulleted(line: str) -> str:
    """On a line of its own, `- 7` is shown as typed, and would read as a negative number."""
    return f"* {line[2:]}" if line.startswith(("- ", "+ ")) else line


def prepared(html: str) -> str:
    """With every formula as MathJax, and without line numbers and links that lead nowhere."""
    if "[/" in html:
        html = _LATEX.sub(_latex_as_html, html)
    if "x-tex" in html:  # KaTeX draws each formula a second time, in HTML
        html = _PASTED_FORMULA.sub(r"\\(\1\\)", html).replace('"katex-html"', '"katex-html" hidden')
    if "white-space: pre" in html:
        html = html.replace("  ", "&nbsp;&nbsp;")
    if "<pre" in html:  # highlighting add-ons put code in a table beside its line numbers
        html = _NUMBERED_CODE.sub(r"\1", html)
    return _LINK.sub(_without_needless_link, html) if "href" in html else html


def _latex_as_html(found: re.Match[str]) -> str:
    tag, html = found.groups()
    lines = re.sub(r"(?i)<(?:br|div)\b[^<>]*>", "\n", html)
    latex = unescape(_TAG.sub("", lines)).replace("\xa0", " ")
    dollars = tag if "$" in tag else ""
    return latex_as_html(f"{dollars}{latex}\n{dollars}")  # the line's end closes any comment


def _without_needless_link(link: re.Match[str]) -> str:
    """A picture on the web becomes a link itself, and Markdown has no link within a link."""
    address, content = link.groups()
    if not re.match(r"(?i)https?:|mailto:", address) or not content.strip():
        return content
    remote = [source for source in pictures(content) if re.match("(?i)https?:", source)]
    if not remote:
        return link[0]
    return content if unescape(address) in remote else f'{content} <a href="{address}">link</a>'


def _swapped(found: re.Match[str]) -> str:
    return found[2] + found[1]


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


def _with_needed_escapes(text: str) -> str:
    has_formulas = "$" in text and (_OPEN in text or _DOLLAR in text or any(formulas(text)))
    has_table = "| ---" in text

    def rewritten(found: re.Match[str]) -> str:
        match found.lastgroup:
            case "needless":
                return found["needless"]
            case "dollar":
                is_price = found.string[found.end() : found.end() + 1].isdigit()
                return "$" if is_price and not has_formulas else r"\$"
            case "link":
                return "]&#40;" if found["link"] == "(" else r"]\:"  # `\(` would open a formula
            case "bar" if not has_table:
                return "|"
        return found[0]

    return _ESCAPE.sub(rewritten, "\n" + text)


def _special(embed: Embed, hidden: bool, found: re.Match[str]) -> str:
    """What the converter is given in place of something that it would spoil."""
    match kind := found.lastgroup:
        case "inline" | "single" | "display" | "double":
            return _formula(found[kind], display=kind in ("display", "double"))
        case "element":
            return _formula(found[kind], display="true" in found["block"])
        case "code":
            return found[0]
        case "raised":
            inner = _SPECIAL.sub(partial(_special, embed, hidden), found[kind])
            return _script(found["script"].lower(), inner)
        case "indent":
            spaces = "&nbsp;" * len(unescape(found[kind]))
            return found[0].removesuffix(found[kind]) + protected(spaces)
        case "no_tag":
            return escape(found[0])
    if re.match("(?i)<(?:script|style|!)", found[0]):
        return ""
    source, label = source_of(found[0])
    is_shown = source and (hidden or not _is_hidden(found[0].partition(">")[0]))
    return protected(embed(source, label)) if is_shown else ""


def _formula(html: str, display: bool) -> str:
    latex = " ".join(unescape(without_tags(html)).split())
    if not latex:
        return ""
    if latex.endswith("\\"):
        latex += " "
    if "$" in latex:
        return protected(rf"\[{latex}\]" if display else rf"\({latex}\)")
    return protected(f"$${latex}$$") if display else _OPEN + protected(latex) + _CLOSE


def _is_hidden(tag: str) -> bool:
    """By its style, or by a `hidden` that is not within another attribute's quotes."""
    return bool(HIDDEN.search(tag) or re.search(r"""["'\w] hidden\b(?![^=]*["'])""", tag))


def _script(tag: str, html: str) -> str:
    """A subscript or superscript, in small characters if Unicode has them."""
    sign, small = _SCRIPTS[tag]
    text = unescape(without_tags(html)).strip()
    if all(ord(character) in small for character in text):
        return text.translate(small)
    if text in ("st", "nd", "rd", "th", "e", "er", "®", "™") and tag == "sup":
        return text
    return f"{sign}{html}" if len(text) == 1 else f"{sign}({html})"
