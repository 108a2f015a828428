"""Plain notation to tokens.

In a deck a run of letters is one name. Elsewhere it is split into the longest known words, so that
`2pir` and `xsinx` are products.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

from trainer.errors import did_you_mean
from trainer.maths.errors import UnreadableError
from trainer.maths.functions import FUNCTIONS, SPELLINGS
from trainer.maths.syntax.normalise import GREEK, plain_name, respelt

CONSTANTS = {"pi": "pi", "π": "pi", "e": "e", "i": "i", "∞": "inf"}
CONSTANTS |= dict.fromkeys(("inf", "infinity", "infty", "oo"), "inf")
_KEYWORDS = {"and", "or", "not", "in", "notin", "union", "intersect", "without", "choose", "over"}
_SIGNS = {"**": "^", "==": "=", "<>": "!=", "=/=": "!=", "=<": "<=", "=>": ">=", "&&": "and"}
_SIGNS |= {"&": "and", "+/-": "±"}
_LETTERS = GREEK | {name: name for name in GREEK.values()} | {"lamda": "lambda"}
_LETTERS |= {"const": "const", "constant": "const"}
_TOKEN = re.compile(
    r"""(\s*)(?:(?P<number>\d*\.\d*\(\d+\)\.\.\.|\d*\.\d+\.\.\.|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)
    |(?P<word>[^\W\d_]\w*|∞)
    |(?P<sign>\*\*|=/=|[=<>!]=|<>|=<|=>|&&|\+/-|\\frac|\\binom|[-+*/^=<>()\[\]{}⦃⦄,;:|!%±√°_&])
    |(?P<other>\\[A-Za-z]+|\S))""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
_SUFFIX = re.compile(r"(bar|hat|tilde)?(?:_?(\d+)|_([^\W\d_]+))?")
_MARK = re.compile(r"'{1,4}|_[({]([-+\w, ]+)[)}]")
_OF = rf"[d∂] ?({'|'.join(GREEK.values())}|[^\W\d_])"
_DERIVATIVE = re.compile(rf"{_OF} ?/ ?{_OF}\b|\\frac *\{{ ?{_OF} ?\}}\{{ ?{_OF} ?\}}")
_LONGEST_WORD = 30


class Token(Struct, gc=False):
    kind: str
    """`number`, `name`, `constant`, `function`, `text`, `end`, or the sign or keyword itself."""
    text: str
    spaced: bool

    @property
    def as_typed(self) -> str:
        return f" {self.text}" if self.spaced else self.text


def tokens(text: str, known: Iterable[str], deck: bool) -> list[Token]:
    """`known` holds the declared names, which shadow constants and functions."""
    found: list[Token] = []
    spellings = {plain_name(respelt(name)): name for name in known}
    if deck:
        spellings |= {name: name for name in known}
    for index, piece in enumerate(_QUOTED.split(text) if deck else [text]):
        if index % 2:
            found.append(Token("text", piece[1:-1], True))
        else:
            _scan(respelt(piece).rstrip(), spellings, deck, found)
    found.append(Token("end", "", True))
    return found


def _scan(text: str, known: dict[str, str], deck: bool, found: list[Token]) -> None:
    at = 0
    while match := _TOKEN.match(text, at):
        kind, spaced, at = match.lastgroup, bool(match[1]), match.end()
        piece = text[match.end(1) : at]
        if not deck and (rate := _derivative(text, match.end(1), known)):
            found.append(Token("name", rate[0], spaced))
            at = rate[1]
        elif kind == "sign":
            found.append(Token(_SIGNS.get(piece, piece), piece, spaced))
        elif kind == "number":
            found.append(Token(kind, piece, spaced))
        elif kind == "other":
            raise UnreadableError(_stray(piece, text[: match.start()].strip()))
        elif deck:
            at = _whole_word(piece, text, at, known, spaced, found)
        else:
            kind, name, length = _first_word(piece, text, at, known)
            at += length - len(piece)
            if kind == "name" and (mark := _MARK.match(text, at)):
                name, at = _marked(name, mark, known), mark.end()
            found.append(Token(kind, name, spaced))


def _derivative(text: str, at: int, known: dict[str, str]) -> tuple[str, int] | None:
    """`dy/dx` is one name, unless d is a symbol. Gives that name and where it ends."""
    if text[at] not in "d∂\\" or "d" in known or not (found := _DERIVATIVE.match(text, at)):
        return None
    top, bottom = (plain_name(letter) for letter in found.groups() if letter)
    return f"d{top}/d{bottom}", found.end()


def _marked(name: str, mark: re.Match[str], known: dict[str, str]) -> str:
    """`y'` and `a_(n+1)` are names too."""
    inside = (mark[1] or "").replace(" ", "")
    name += f"_{inside}" if inside.isalnum() else f"_({inside})" if inside else mark[0]
    return known.get(plain_name(name), name)


def _stray(piece: str, before: str) -> str:
    if len(piece) > 1:
        return f"the command {piece} is not known. Write it in plain notation"
    if len(before) > 15:
        before = f"…{before[-15:]}"
    where = f"after '{before}'" if before else "at the start"
    if piece in "'\"":
        return f"the {piece} is not expected {where}"
    shown = f"'{piece}'" if piece.isprintable() else f"the character U+{ord(piece):04X}"
    return f"{shown} has no meaning {where}. Remove it, or write it another way"


def _whole_word(
    word: str, text: str, end: int, known: dict[str, str], spaced: bool, found: list[Token]
) -> int:
    """Add the token for a word in a deck, and return where it ends."""
    name = known.get(word) or known.get(plain_name(word))
    function = SPELLINGS.get(word)
    if len(word) == 1 and not text[end:].lstrip().startswith("("):  # The C of `C*exp(x)`.
        function = None
    if name and function and text.startswith("(", end):
        called = not FUNCTIONS[function].typed or _several_arguments(text, end)
        name = None if called else name
    if name:
        found.append(Token("name", name, spaced))
    elif function and (word not in _KEYWORDS or _several_arguments(text, end)):
        found.append(Token("function", function, spaced))
    elif word in _KEYWORDS:
        found.append(Token(word, word, spaced))
    elif word in CONSTANTS or word in ("true", "false", "DNE"):
        found.append(Token("constant", CONSTANTS.get(word, word), spaced))
    elif word.startswith("log_"):
        found.append(Token("function", "log", spaced))
        return end - len(word) + 3
    else:
        found.append(Token("name", word, spaced))
    return end


def _first_word(run: str, text: str, end: int, known: dict[str, str]) -> tuple[str, str, int]:
    """The kind, name and length of the word that a run of letters starts with."""
    lower = run.lower()
    if lower in _KEYWORDS and run not in known and (run == lower or not _spelt_by(run, known)):
        is_call = lower in SPELLINGS and _several_arguments(text, end)
        return ("function", SPELLINGS[lower], len(run)) if is_call else (lower, lower, len(run))
    if run.istitle() and run not in known and len(run) > 2 and lower in known:  # phones capitalise
        return "name", known[lower], len(run)
    for length in range(min(len(run), _LONGEST_WORD), 0, -1):
        word, rest = run[:length], run[length:]
        function = _function(word, text, end - len(rest), known)
        name = known.get(plain_name(word)) if word[-1] != "_" else None
        if function and not (name and not _several_arguments(text, end - len(rest))):
            return "function", function, length
        if name and not rest.startswith(("_", "bar", "hat")) and not rest[:1].isdigit():
            return "name", name, length
        if length > 1 and not name and _spelt_by(word, known) and word != "pi":
            continue
        constant = CONSTANTS.get(word.lower() if length > 1 else word)
        if constant and not name and not rest.startswith("_") and (word != "oo" or run == word):
            return "constant", constant, length
        if length == 1 or word in _LETTERS:
            return _new_name(word, rest, known)
    raise AssertionError("one letter is always a name")


def _function(word: str, text: str, end: int, known: dict[str, str]) -> str | None:
    name = SPELLINGS.get(word)
    if name is None and len(word) > 1 and not _spelt_by(word, known):
        name = SPELLINGS.get(word.lower())
    if name is None or (word == "lg" and _spelt_by(word, known)):
        return None
    name = "gamma" if name == "Gamma" and not _several_arguments(text, end) else name
    function = FUNCTIONS[name]
    called = text[end:].lstrip().startswith(("(", "{", "["))
    if not function.typed:
        if called and len(word) > 2 and not _spelt_by(word, known):
            raise UnreadableError(f"{name}(…) is for writing decks. Give the value itself")
        return None
    if word in _LETTERS or len(word) == 1:
        wanted = _several_arguments(text, end) if function.most > 1 else called
        return name if wanted else None
    return name if called or function.bare else None


def _new_name(word: str, rest: str, known: dict[str, str]) -> tuple[str, str, int]:
    """A letter with its accent and subscript."""
    suffix = _SUFFIX.match(rest)
    assert suffix
    letter, subscript = _LETTERS.get(word, word), suffix[2] or suffix[3]
    name = letter + (suffix[1] or "") + (f"_{plain_name(subscript)}" if subscript else "")
    if suffix[2] and "_" not in suffix[0] and letter in known and plain_name(name) not in known:
        typed, digits = word + suffix[0], suffix[2]
        raise UnreadableError(f"{typed} is unclear. Write {word}^{digits} or {digits}*{word}")
    return "name", known.get(plain_name(name), name), len(word) + suffix.end()


def _spelt_by(word: str, known: dict[str, str]) -> bool:
    """Whether the word is a product of declared letters, as `mu` may be."""
    return all(letter in known for letter in word)


def _several_arguments(text: str, at: int) -> bool:
    depth = 0
    for character in text[at:].lstrip():
        depth += (character in "([{") - (character in ")]}")
        if depth <= 0:
            return False
        if depth == 1 and character in ",;":
            return True
    return False


def unknown_name(name: str, known: Iterable[str]) -> str:
    if re.fullmatch("[dpqr](?:norm|t|chisq|binom|pois)", name) and not did_you_mean(name, known):
        mend = "R's d, p, q and r are pdf, cdf, quantile and draw, as in cdf(StudentT(9), 2)"
        return f"unknown name '{name}'. {mend}"
    alike = (each for each in FUNCTIONS if len(name) > 2 and abs(len(each) - len(name)) < 3)
    hint = did_you_mean(name, known) or did_you_mean(name, alike)
    mend = " Define it above in vars, list it in symbols, or put text in quotes"
    return f"unknown name '{name}'.{hint or mend}"
