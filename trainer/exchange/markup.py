"""HTML and plain text as Markdown that shows the same thing.

html-to-markdown does the work. Maths and media are lifted out first and put back afterwards, and
the escapes that change nothing are dropped, so that a deck reads as if a person had typed it.
"""

import re
from collections.abc import Callable
from functools import partial
from html import escape, unescape

import html_to_markdown as htm

from trainer.deck.model.latex_spans import formulas

Embed = Callable[[str, str], str]
"""Takes the source and the label of a picture or sound, and gives its Markdown."""

_UNWANTED = re.compile(
    r"\x1b\[[\d;]*[a-zA-Z]|"  # a colour code, whole
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_LIFTED = re.compile("\ufdd4(\\d{1,7})\ufdd5")  # noncharacters, which `cleaned` text never holds
_ORDINARY = re.compile(r"(?!\d+[.)])\w[^][<&\\$*_`~\n]*")
_UNSEEN = r"<(?P<unseen>script|style)\b.*?(?:</(?P=unseen)\s*>|\Z)|<!--.*?(?:-->|\Z)"
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
# Each branch stops at the next opener of its own kind, so unclosed ones cost linear time.
_SPECIAL = re.compile(
    r"(?=[<\\\[$])(?:"
    + _UNSEEN
    + r"""
    | <(?P<code>code|pre)\b .*? (?:</(?P=code)>|\Z)
    | \\\( (?P<inline> (?:\\[^()]|[^\\])++ ) \\\)
    | \\\[ (?P<display> (?:\\[^][]|[^\\])++ ) \\\]
    | \[(?P<tag>\$\$?|latex)\] (?P<latex> (?:(?!\[/?(?P=tag)\]).)*+ ) \[/(?P=tag)\]
    | <anki-mathjax(?P<block>[^<>]*)> (?P<element> (?:(?!</?anki-mathjax).)*+ ) </anki-mathjax>
    | \$\$ (?P<double> [^$]++ ) \$\$
    | (?<![\w$]) \$ (?![\s,.;:/)]) (?P<single> (?:[^$<\n]|<(?![a-z/]))++ ) (?<![\s(]) \$ (?!\w)
    | \[sound: (?P<sound> (?:(?!\[sound:).){1,300}? (?=\]) (?:(?<=\.\w{3})|(?<=\.\w{4})) ) \]
    | <(?:img|audio|video|source|embed|object)\b
        (?P<attributes> (?:"[^"]*"|=\s*'[^']*'|[^<>"])*+ ) >
    | <(?P<script>sub|sup)\b[^<>]*> (?P<raised> .{0,200}? ) </(?P=script)>
    | (?P<indented> <(?:br|div)[ /]*> )
        (?P<indent> (?:(?:&nbsp;|\xa0)[ ]?){2,}+ ) (?!</?(?:br|div))
    | (?P<bracket> <(?![a-z/!][^<>]*>) | <!(?!--) ) )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])(src|data|alt)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.I)
_SCRIPTS = {
    "sup": ("^", str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")),
    "sub": ("_", str.maketrans("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ")),
}
# Markdown sees no emphasis in `a**, b**` or `**a:**b`, so the punctuation goes outside it.
_EMPHASIS = "(?:b|i|strong|em)>"
_CRAMPED = re.compile(
    rf"(?=[<,.:])(?:(?<![\s>])(<{_EMPHASIS})([,.:;] ?)|([,.:])(</{_EMPHASIS})(?=[\w\ufdd6]))"
)
# Highlighting add-ons put code in a table beside its line numbers.
_NUMBERED_CODE = re.compile(
    r"<table\b(?:(?!<table|<pre).)*+<pre\b[^<>]*>(?:[\d\s]|</?(?:span|br)[^<>]*>)*+</pre>"
    r"(?:(?!<table|<pre).)*+(<pre\b(?:(?!</?table|</pre>).)*+</pre>)(?:(?!</?table).)*+</table>",
    re.DOTALL,
)
_MATHS = r"\$++[^$]*+\$+|\\[(\[](?:\\[^][()]|[^\\])*+"
_TEXT_COMMANDS = {
    r"\\textbf\{([^{}]*)\}": r"<b>\2</b>",
    r"\\(?:emph|textit)\{([^{}]*)\}": r"<i>\2</i>",
    r"\\(?:begin|end)\{(?:itemize|enumerate)\}|\\\\": "<br>",
    r"\\item\b": "<br>•",
}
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
_OPTIONS = {
    hidden: htm.ConversionOptions(
        bullets="-",
        compact_tables=True,
        escape_asterisks=True,
        escape_misc=True,
        escape_underscores=True,
        exclude_selectors=["button", "iframe", "noscript", "select", "svg", "textarea"],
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
    for hidden in (False, True)
}


def cleaned(text: str) -> str:
    """Without control codes, which no deck may hold."""
    if text.isprintable():
        return text
    return _UNWANTED.sub("", re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text))


def without_scripts(html: str) -> str:
    return re.sub(_UNSEEN, "", html, flags=re.DOTALL | re.IGNORECASE)


def without_tags(html: str) -> str:
    """Still HTML: entities stay."""
    return _TAG.sub("", re.sub(r"(?i)<(?:br|/?div|/?p|/?li)\b[^<>]*>", " ", html))


def text_as_html(text: str) -> str:
    """Only maths and `code` will be read as more than text."""
    html = re.sub("`([^`\n]+)`", r"<code>\1</code>", escape(text.strip(), quote=False))
    return html.replace("\n", "<br>")


def from_html(html: str, embed: Embed, hidden: bool = False) -> str:
    """`html` is already `cleaned`. With `hidden`, what only a script would reveal is shown too."""
    if _ORDINARY.fullmatch(html := html.strip()):
        return " ".join(html.split())
    lifter = _Lifter(embed)
    html = lifter.lift(_NUMBERED_CODE.sub(r"\1", html) if "<pre" in html else html)
    html = _CRAMPED.sub(lambda found: "".join(filter(None, found.group(2, 1, 4, 3))), html)
    try:
        text = htm.convert(f"<div>{html}</div>", _OPTIONS[hidden]).content or ""
    except htm.ConversionError:
        text = unescape(without_tags(html))
    if "\\" in text or "$" in text:
        text = _with_needed_escapes(text, lifter.maths)
    text = _LIFTED.sub(lifter.put_back, text.replace("\xa0", " "))
    return re.sub(r"\n\s*\n", "\n\n", text.replace("  \n\n", "\n\n")).strip()


def _with_needed_escapes(text: str, maths: bool) -> str:
    prices_are_safe = not maths and not any(formulas(text))
    table = "| ---" in text

    def rewritten(found: re.Match[str]) -> str:
        if found["dollar"]:
            return "$" if prices_are_safe and text[found.end() :][:1].isdigit() else r"\$"
        if found["link"] or found["definition"]:  # `\(` would open a formula
            return "]&#40;" if found["link"] else r"]\:"
        return "|" if found["bar"] and not table else found["needless"] or found[0]

    return _ESCAPE.sub(rewritten, text)


def _outside_maths(markup: str, found: re.Match[str]) -> str:
    return found[1] or found.expand(markup)


class _Lifter:
    """Stands a number in for each piece of Markdown that the converter must not touch."""

    def __init__(self, embed: Embed) -> None:
        self.embed = embed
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
            case "latex":
                return self._latex(found["tag"], found["latex"])
            case "sound":
                return self._stand_in(self.embed(unescape(found["sound"]), ""))
            case "attributes":
                given = {k.lower(): v.strip("\"'") for k, v in _ATTRIBUTE.findall(found[0])}
                source, label = given.get("src") or given.get("data"), given.get("alt", "")
                return (
                    self._stand_in(self.embed(unescape(source), unescape(label))) if source else ""
                )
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

    def _latex(self, tag: str, html: str) -> str:
        """`[latex]` holds a document's text, which may have formulas of its own."""
        html = re.sub(r"\\(?:begin|end)\{(?:displaymath|math|center|equation\*?)\}", "", html)
        if tag.lower() == "latex" and re.search(r"\$|\\[(\[]|^[^\\^_=]*$", html):
            for command, markup in _TEXT_COMMANDS.items():
                html = re.sub(rf"({_MATHS})|{command}", partial(_outside_maths, markup), html)
            return self.lift(html)
        return self._formula(html, tag != "$")

    def _script(self, tag: str, html: str) -> str:
        sign, small = _SCRIPTS[tag]
        text = unescape(without_tags(html)).strip()
        if all(ord(c) in small for c in text):
            return text.translate(small)
        if text in ("st", "nd", "rd", "th", "e", "er", "®", "™") and tag == "sup":
            return text
        return f"{sign}{self.lift(html)}" if len(text) == 1 else f"{sign}({self.lift(html)})"
