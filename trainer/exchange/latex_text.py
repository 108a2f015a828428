r"""What stands between Anki's `[latex]` tags, which is a document's text, as HTML with formulas.

`A \emph{prime} $p$ % note` becomes `A <i>prime</i> \(p\)`. A command that is not known here is
passed on as a formula, where it is set or else shown as it was typed.
"""

import re
from html import escape
from unicodedata import normalize

_COMMENT = re.compile(r"(\\.)|%.*\n?")
_TOKEN = re.compile(
    r"""\$\$ (?P<double> (?:\\.|[^$\\])++ ) \$\$
    | \$ (?P<single> (?:\\text\{[^{}]*+\}|\\.|[^$\\])++ ) \$
    | \\\( (?P<round> (?:\\[^()]|[^\\])++ ) \\\)
    | \\\[ (?P<square> (?:\\[^][]|[^\\])++ ) \\\]
    | \\begin\{ (?P<maths> (?:displaymath|math|equation|align|gather|multline|eqnarray)\*? ) \}
        (?P<body> (?:(?!\\(?:begin|end)\{(?P=maths)\}).)*+ ) \\end\{(?P=maths)\}
    | \\begin\{verbatim\} \n? (?P<block> (?:(?!\\(?:begin|end)\{verbatim).)*+ ) \\end\{verbatim\}
    | \\verb (?P<bar>[^\w\s]) (?P<code> .{0,200}? ) (?P=bar)
    | \\begin\{tabular\} \{ (?:[^{}]|\{[^{}]*\})*+ \} (?P<table>)
    | \\begin\{ (?P<begin> \w+\*? ) \} | \\end\{ (?P<end> \w+\*? ) \}
    | \\item\b \s* (?P<item> (?:\[[^][]*\])? )
    | \\ (?P<accent> [`'^"~=.] | [uvHcrk]\b ) \s* (?P<letter> \{\\?\w\} | \w )
    | \\ (?: [hv]space\*? | (?:text)?color | label | cline ) \{[^{}]*\} (?P<ignored>)
    | \\ (?P<command> [a-zA-Z]+ ) \*? (?P<space> [ ]? )
    | (?P<sign> \\\\ (?:\[[^][]{1,10}\])? | \\. | [{}&~] | --+ | `` | '' | \n\s*\n )
    | (?P<text> [^\\${}&~`'\n-]+ | . )""",
    re.VERBOSE | re.DOTALL,
)
_ARGUMENTS = re.compile(r"(?:[_^]?\{(?:[^{}]|\{[^{}]*+\})*+\}|[_^]\w)*")
_NAMES_IN_MATHS = re.compile(
    r"(?:\\(?:text|math\w+|operatorname|begin|end)|_)\{[^{}]*\}|\\[a-zA-Z]+"
)
_PROSE = re.compile(r"[^\W\d_] [^\W\d_]{2}|[^\W\d_]{2} [^\W\d_]")
_ACCENTS = dict(zip("`'^\"~=.uvHcrk", "̧̨̀́̂̈̃̄̇̆̌̋̊", strict=True))
_SIGNS = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”", "\\,": " ", "\\;": " "}
_SIGNS |= dict.fromkeys(["\\-", "\\/", "\\!", "\\@"], "")
_LISTS = {"itemize": "ul", "description": "ul", "enumerate": "ol"}
_STYLES = {
    **dict.fromkeys(["textbf", "section", "subsection", "paragraph"], "b"),
    **dict.fromkeys(["emph", "textit", "textsl"], "i"),
    **dict.fromkeys(["text", "textrm", "textsf", "textsc", "underline", "mbox", "url"], "span"),
    **dict.fromkeys(["sout", "st"], "s"),
    "texttt": "code",
    "textsuperscript": "sup",
    "textsubscript": "sub",
}
_WORDS = {
    **dict(zip(["ss", "ae", "AE", "oe", "o", "O", "aa", "l", "L"], "ßæÆœøØåłŁ", strict=True)),
    **dict.fromkeys(["newline", "par", "smallskip", "medskip", "bigskip"], "<br>"),
    **dict.fromkeys(["quad", "qquad", "hfill"], " "),
    **dict.fromkeys(["dots", "ldots"], "… "),
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    **dict.fromkeys(
        """bf it em rm tt sc bfseries itshape centering noindent hline toprule midrule bottomrule
        tiny footnotesize small normalsize large Large LARGE huge Huge""".split(),  # noqa: SIM905
        "",
    ),
}


def latex_as_html(source: str) -> str:
    source = _COMMENT.sub(r"\1", source)
    if _is_bare_formula(source):
        return _formula(source, display=True)
    document, at = _Document(), 0
    while token := _TOKEN.match(source, at):
        at = token.end()
        name = token["command"]
        if name and name not in _STYLES and name not in _WORDS:
            arguments = _ARGUMENTS.match(source, token.end("command"))
            assert arguments  # the pattern matches the empty string
            typed = arguments[0]
            if _PROSE.search(typed):  # A formula would set prose without its spaces.
                if not name.endswith("frac"):
                    continue
                typed = re.sub(r"\{([^{}]*)\}", r"{\\text{\1}}", typed)
            at = arguments.end()
            document.pieces.append(_formula(f"\\{name}{typed}", display=False))
        else:
            document.pieces.append(document.html(token))
    return "".join(document.pieces)


def _is_bare_formula(source: str) -> bool:
    """Some preambles open maths mode themselves, so that their cards need no dollars."""
    if re.search(
        r"\$|\\[(\[]|\\item|\\verb|\\begin\{(?![a-zA-Z]?matrix|cases|array|aligned)", source
    ):
        return False
    commands = set(re.findall(r"\\([a-zA-Z]{2,})", source)) - {*_STYLES, *_WORDS}
    outside = _NAMES_IN_MATHS.sub("|", source)
    is_prose = re.search(r"[^\W\d_]{2} [^\W\d_]{2}|[^\W\d_]{4}| (?:and|or|if|is|for) ", outside)
    return bool(commands or re.search(r"(?<!\\)[_^=]", source)) and not is_prose


def _formula(latex: str, display: bool) -> str:
    text = escape(latex, quote=False)
    return rf"\[{text}\]" if display else rf"\({text}\)"


class _Document:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._style = "span"
        """The tag for the next group, which a command such as `\\textbf` sets."""
        self._groups: list[str] = []
        self._in_table = False

    def html(self, token: re.Match[str]) -> str:
        match kind := token.lastgroup:
            case "single" | "round" | "double" | "square":
                return _formula(token[kind], display=kind in ("double", "square"))
            case "body":
                plain = token["maths"].endswith("math")
                return _formula(token["body" if plain else 0], display=token["maths"] != "math")
            case "block" | "code":
                tag = "pre" if kind == "block" else "code"
                return f"<{tag}>{escape(token[kind])}</{tag}>"
            case "table" | "begin" | "end" | "item":
                return self._structure(kind, token[kind])
            case "letter":
                return normalize("NFC", token[kind].strip("{\\}") + _ACCENTS[token["accent"]])
            case "space":
                self._style = _STYLES.get(token["command"], "span")
                return _WORDS.get(token["command"], "")
            case "sign":
                return self._sign(token[0])
        return escape(token["text"] or "", quote=False).replace("\n", " ")

    def _structure(self, kind: str, name: str) -> str:
        if kind == "item":  # its label, if it has one, stands for the name
            return f"<li>{escape(name[1:-1])} "
        if kind == "table" or name == "tabular":
            self._in_table = kind == "table"
            return "<table><tr><td>" if self._in_table else "</td></tr></table>"
        tag = _LISTS.get(name, "div")
        return f"<{tag}>" if kind == "begin" else f"</{tag}>"

    def _sign(self, sign: str) -> str:
        if sign == "{":
            self._groups.append(self._style)
            self._style = "span"
            return f"<{self._groups[-1]}>"
        if sign == "}":
            return f"</{self._groups.pop()}>" if self._groups else ""
        if sign.startswith("\\\\"):
            return "</td></tr><tr><td>" if self._in_table else "<br>"
        if sign == "&" and self._in_table:
            return "</td><td>"
        if sign.isspace():
            return "<br><br>"
        return escape(_SIGNS.get(sign, sign.removeprefix("\\"))).replace("$", "&#36;")
