r"""Unicode and LaTeX, respelt as plain notation.

Greek letters stay as letters. `\frac`, `\binom` and braces stay too, because only the parser can
find their arguments. A LaTeX set keeps distinct braces, `⦃` and `⦄`.
"""

import re
import unicodedata

from trainer.maths.syntax.respelling import LETTER, Respelling

_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _NAMES.split(), strict=True))
GREEK |= {letter.upper(): GREEK[letter].title() for letter in "γδθλξπσφψω"}
GREEK_LETTERS = {name: letter for letter, name in GREEK.items()}
_TO_NAMES = str.maketrans({**GREEK, "_": ""})

_CYRILLIC = "\u0430\u0441\u0435\u0440\u0445\u0443"
# Each plain sign, with the characters and the LaTeX commands that stand for it.
_SIGNS = {
    "-": ("−–—‐‑‒―﹣➖", ""),
    "+": ("➕", ""),
    "*": ("×·⋅∙•∗✕✖⨯\u2062", "cdot times ast"),
    "/": ("÷∕⁄➗⌟┘", "div"),
    "^": ("ˆ", ""),
    ":": ("∶", "colon"),
    "|": ("∣│", "mid vert"),
    "'": ("’‘′", ""),
    '"': ("“”„«»", ""),
    ".": ("٫。", ""),
    ",": ("،、", ""),
    "%": ("٪", "%"),
    "E-3": ("‰", ""),
    "E": ("ᴇ⏨", ""),
    "⇒": ("⟹⇔⟺∴", "Rightarrow Longrightarrow Leftrightarrow implies iff therefore"),
    "<=": ("≤⩽≦", "le leq leqslant leqq"),
    ">=": ("≥⩾≧", "ge geq geqslant geqq"),
    "!=": ("≠", "ne neq"),
    "=": ("≡≔", "equiv coloneqq"),
    "≈": ("≃≅≒≐", "approx simeq cong doteq"),
    "~": ("∼˜", "sim"),
    "(": ("⟨〈〖", "langle"),
    ")": ("⟩〉〗", "rangle rvert rfloor rceil"),
    "°": ("º˚", "degree"),
    "Δ": ("∆", ""),
    " and ": ("∧", "land wedge"),
    " or ": ("∨", "lor vee"),
    " not ": ("¬", "neg lnot"),
    " in ": ("∈", ""),
    " notin ": ("∉", ""),
    " union ": ("∪⋃", "cup"),
    " intersect ": ("∩", "cap"),
    " without ": ("∖", "setminus backslash"),
    "⦃⦄": ("∅Ø⌀", "emptyset varnothing"),
    "(-∞, ∞)": ("ℝ", ""),
    " floor(": ("⌊", "lfloor"),
    " ceil(": ("⌈", "lceil"),
    ") ": ("⌋⌉", ""),
    " cbrt ": ("∛", ""),
    "√[4]": ("∜", ""),
    "<": ("", "lt"),
    ">": ("", "gt"),
    "∝": ("", "propto"),
    "±": ("", "pm"),
    "∞": ("", "infty"),
    "√": ("", "sqrt surd"),
    "[": ("", "lbrack"),
    "]": ("", "rbrack"),
    "⦃": ("", "{ lbrace"),
    "⦄": ("", "} rbrace"),
    "...": ("", "dots ldots cdots"),
    "→": ("", "to rightarrow"),
    "l": ("", "ell"),
    " abs(": ("", "lvert"),
    " mod ": ("", "bmod"),
    "\\frac ": ("", "frac dfrac tfrac cfrac nicefrac sfrac"),
    "\\binom ": ("", "binom dbinom tbinom"),
    " ": ("", ", ; : > quad qquad space thinspace enspace \\"),
    "": (
        "\ufe0e\ufe0f",
        "! ( ) [ ] $ left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl "
        "Biggr displaystyle textstyle scriptstyle limits rm bf it mleft mright small large "
        "Large LARGE nonumber",
    ),
}
_PLAIN = {ord(sign): plain for plain, (signs, _) in _SIGNS.items() for sign in signs}
_PLAIN |= {ord(cyrillic): latin for cyrillic, latin in zip(_CYRILLIC, "acepxy", strict=True)}
_ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}
_COMMAND = {name: plain for plain, (_, names) in _SIGNS.items() for name in names.split()}
_COMMAND |= {" ": " "} | {
    pre + n: letter for letter, n in GREEK.items() for pre in ("", "var", "up")
}

_FUNCTIONS = (
    "sin cos tan sec csc cosec cot sinh cosh tanh coth sech csch arcsin arccos arctan arccot "
    "arcsec arccsc exp ln log lg min max gcd det erf sgn Re Im Pr mod in notin choose over"
)

_GROUP = r"\{(" + r"(?:[^{}]|\{" * 7 + r"[^{}]*+" + r"\})*+" * 7 + r")\}"
"""Braces, with up to seven more levels inside."""
_STYLES = (
    r"text(?:rm|bf|it|normal)?|math(?:rm|bf|bb|it|sf|tt|cal|scr|normal)|operatorname\*?"
    r"|boldsymbol|mbox|bm|num"
)
_MATRIX = (
    r"(?s)(?:\\left[(\[]\s*)?\\begin\{(?:[pbB]?matrix|smallmatrix|array\}\{[lcr| ]*)\}(.*?)"
    r"\\end\{\w+\}(?:\s*\\right[)\]])?"
)
_STRAY_BRACE = re.compile(r"_|\{\s*[()\[\],.]|(?:^|[=≈,⦃])\s*\{")
"""A sign that some braces may hold no argument: `x_{1}`, `0{,}5` or `{x + 1}`."""


def plain_name(name: str) -> str:
    """The same for every spelling of a name: `μ₀`, `mu_0` and `mu0`, or `x̄` and `xbar`."""
    return name.translate(_TO_NAMES)


def undecorated(name: str) -> str:
    """The θ of `θ̂`, `θ_MAP` and `θ_(1,2)`."""
    return re.sub(r"(?:hat)?(?:_[A-Za-z]{2,}|_\(1,2\))?$", "", name, count=1)


def respelt(text: str) -> str:
    if not text.isascii():
        text = _from_unicode(text)
    if is_latex := "\\" in text:
        text = _COMMANDS_AND_ARGUMENTS(_LAYOUT(text)).replace("&", "")
    if "+-" in text:  # In x+-3 it is only a minus.
        text = re.sub(r"(?:^|(?<=[=(,{⦃])) ?\+-|\+-(?= |sqrt|√)", "±", text)
    text = text.replace("$", "")
    if "{" in text and _STRAY_BRACE.search(text):
        text = _NEEDLESS_BRACES(text)
        return _ungrouped(text) if is_latex else text
    return text


def _ungrouped(text: str) -> str:
    """In LaTeX, braces around one value are not a set."""
    while (whole := re.fullmatch(rf"\s*{_GROUP}[\s.]*", text)) and not _is_listed(whole[1]):
        text = whole[1]
    return re.sub(
        rf"(?<=[=≈,⦃])\s*{_GROUP}(?![_^])",
        lambda group: group[0] if _is_listed(group[1]) else f" ({_ungrouped(group[1])})",
        text,
    )


def _is_listed(inside: str) -> bool:
    return not inside.strip() or bool(re.search("[,;|:±]", re.sub(r"\([^()]*\)", "", inside)))


def _from_unicode(text: str) -> str:
    text = _SMALL_CHARACTERS(text)
    text = unicodedata.normalize("NFKD", text.translate(_PLAIN)).translate(_PLAIN)
    visible = (each for each in _MARKS(text) if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFC", "".join(visible))


def _full_size(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _fraction(found: re.Match[str]) -> str:
    top, bottom = re.split("[⁄/]", _full_size(found[0]))
    return rf"\frac{{{top}}}{{{bottom}}}"


def _exponent(run: re.Match[str]) -> str:
    return f"^({_full_size(run[0].translate(str.maketrans('ᐟ˙·', '/..')))})"


def _overlined(run: re.Match[str]) -> str:
    return rf"\overline{{{''.join(filter(str.isdigit, run[0]))}}}"


def _rows(matrix: re.Match[str]) -> str:
    rows = [row.replace("&", ", ") for row in matrix[1].split("\\\\") if row.strip()]
    return "[" + ", ".join(f"[{row}]" for row in rows) + "]"


def _accented(found: re.Match[str]) -> str:
    accent, letters = found[1].replace("overline", "bar"), found[2] or found[3]
    if letters.startswith("\\"):
        return _COMMAND.get(letters[1:], letters) + accent
    return letters + accent if found[2] else letters[0] + accent + letters[1:]


def _command(found: re.Match[str]) -> str:
    name = found[1]
    if name in _COMMAND:
        return _COMMAND[name]
    if name in _FUNCTIONS.split():
        follows_letter = found.string[: found.start()][-1:].isalpha()
        return f" {name}" if follows_letter else name
    return found[0]


def _braced(found: re.Match[str]) -> str:
    return found[1] + " " + "".join(f"{{{part}}}" for part in found.groups()[1:] if part)


_SMALL_CHARACTERS = Respelling(
    (r"(?<![\d.])0·(?=\d)", "0."),  # 0·5
    (r"(?<![^\s(=ᴇE])⁻(?=[0-9.])", "-"),  # ⁻1.5, from a calculator
    ("[⁰¹²³⁴-⁹]{1,9}[⁄/][₀-₉]+|[¼-¾⅐-⅞]", _fraction),  # ⁹⁄₁₃ and ½
    ("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣʸᵃᵇᶜᵈᵏᵐᵖʳᵗᵀ]+(?:[ᐟ˙·][⁰¹²³⁴-⁹]+)?", _exponent),  # x²
    ("₁,₂", "_(1,2)"),
    ("[₀-₉ₐₑₒₓₕ-ₜᵢⱼᵣ]+", lambda run: f"_{_full_size(run[0])} "),
)
_MARKS = Respelling(
    (r"(?:\d[\u0304\u0305\u0307])(?:\d*\d[\u0304\u0305\u0307])*", _overlined),  # 0.6̅
    (rf"(?<={LETTER})[\u0302-\u0305]", lambda mark: _ACCENTS[mark[0]]),  # x̄
    (r"(?![0-9])\d", lambda digit: str(int(digit[0]))),  # the digits of other scripts
)
_LAYOUT = Respelling(
    (_MATRIX, _rows),
    (r"\\(?:begin|end)\{(?:equation|align|aligned|math|displaymath)\*?\}", ""),
    (r"\\left\s*(?:\||\\l?vert)", " abs("),
    (r"\\right\s*(?:\||\\r?vert)", ")"),
    (r"\\(?:left|right)\.", ""),
    (r"\\mathbb\s*\{?R\}?", "(-∞, ∞)"),
    (r"\^\s*(?:\\circ|\{\\circ\})", "°"),
    (r"(?<=[)\]}R])\s*\\\s*(?=\{[^{}\\]*\})", " without "),  # R \ {0}
    (rf"\\(?:boxed|fbox|underline)\s*{_GROUP}", r" \1 "),
    (r"\\not\s*=", "!="),
    (r"\\genfrac\s*\{\(?\}\{\)?\}\{0(?:\.0)?[a-z]*\}\{\d?\}", r"\\binom"),  # with no bar
    (r"\\genfrac\s*\{\}\{\}\{[^{}]*\}\{\d?\}", r"\\frac"),
    (r"\\dot\s*\{?(\d)\}?(\d*)\\dot\s*(?:\{(\d)\}|(\d))", r"\\overline{\1\2\3\4}"),  # 0.\dot12\dot3
    (rf"\\(?:underset|overset|stackrel)\s*{_GROUP}\s*{_GROUP}", r" \2 "),
    (rf"\\(?:under|over)brace\s*{_GROUP}(?:\s*[_^]\s*(?:{_GROUP}|\w))?", r"{\1}"),
    (rf"\\(?:color|textcolor|hspace|tag|label)\s*{_GROUP}", ""),
    (rf"(?<=[_^])\\(?:{_STYLES})\s*(?=\{{)", ""),  # θ_\text{MAP}
    (rf"\\(?:{_STYLES})\s*\{{([^{{}}]*)\}}", r" \1 "),
    (r"\\(?:boldsymbol|mathbf|mathrm|mathcal|mathbb)(?![a-z])", " "),
    (r"(?<=\d)(?:\\[,;! ]|~)(?=\d{3}(?!\d))|(?<=\d),\\!\s*(?=\d{3})", ""),  # 2\,976
    (r"\\(?:wide)?(bar|overline|hat|tilde)\s*(?:\{\s*(\\?[^\W\d]+)\s*\}|(\\?[^\W\d]+))", _accented),
    (  # 0.1\overline{6}
        r"(\d*)(?:\.|(?<=\d)\{?,\}?)(\d*)\\(?:overline|bar|dot)\s*(?:\{(\d+)\}|(\d))",
        r"\1.\2(\3\4)...",
    ),
    only_if=r"\\(?!frac|sqrt|cdot|times|ln|sin|cos|pi)|~",
)
_COMMANDS_AND_ARGUMENTS = Respelling(
    (r"(?s)\\([A-Za-z]+|.)", _command),
    (rf"(\\frac|\\binom)\s+(?:(\w)\s*(\w)?|{_GROUP}\s*(\d))", _braced),  # \frac12
)
_NEEDLESS_BRACES = Respelling(
    (r"(?<!\\frac )(?<![}^_])\{\s*([()\[\],.])\s*\}", r"\1"),  # 0{,}5
    (r"(?<![\^_}])\{([^\W\d]\w*)\}(?=_)", r"\1"),  # {x}_1
    (r"_\s*\{\s*(\w+)\s*\}", r"_\1 "),  # x_{1}
)
