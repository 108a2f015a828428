"""Plain notation to tokens.

In a deck a run of letters is one name. Elsewhere it is split into the longest known words, so that
`2pir` and `xsinx` are products.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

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
    r"""(\s*+)
    (?:(?P<number>\d*\.\d*\(\d+\)\.\.\.  # 0.1(6)...
        |\d*\.\d+\.\.\.  # 0.69...
        |(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)
    |(?P<word>[^\W\d_]\w*|∞)
    |(?P<sign>\*\*|=/=|[=<>!]=|<>|=<|=>|&&|\+/-|\\frac|\\binom|[-+*/^=<>()\[\]{}⦃⦄,;:|!%±√°_&])
    |(?P<other>\\[A-Za-z]+|\S))""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
_SUFFIX = re.compile(r"(bar|hat|tilde)?(?:_?(\d+)|_([^\W\d_]+))?")  # xbar, x1 and x_max
_MARK = re.compile(r"'{1,4}|_[({]([-+\w, ]+)[)}]")  # y' and a_(n+1)
_OF = rf"[d∂] ?({'|'.join(GREEK.values())}|[^\W\d_])"
_DERIVATIVE = re.compile(rf"{_OF} ?/ ?{_OF}\b|\\frac *\{{ ?{_OF} ?\}}\{{ ?{_OF} ?\}}")
"""`dy/dx` is one name, unless d is a symbol."""
_LONGEST_WORD = 30


class Token(Struct, gc=False):
    kind: str
    """`number`, `name`, `constant`, `function`, `text`, `end`, or the sign or keyword itself."""
    text: str
    spaced: bool

    @property
    def as_typed(self) -> str:
        return f" {self.text}" if self.spaced else self.text


_END = Token("end", "", True)
_Word = tuple[str, str, int]
"""A token's kind and text, and the position at which it ends."""


def tokens(text: str, known: Iterable[str], deck: bool) -> list[Token]:
    """`known` holds the declared names, which shadow constants and functions.

    A deck's text is respelt here, outside its quotes. Any other must be plain already.
    """
    spellings = _spellings(tuple(known), deck)
    if not deck:
        return [*_Scanner(text, spellings, deck).tokens(), _END]
    found: list[Token] = []
    for index, piece in enumerate(_QUOTED.split(text)):
        if index % 2:
            found.append(Token("text", piece[1:-1], True))
        else:
            found += _Scanner(respelt(piece), spellings, deck).tokens()
    return [*found, _END]


@lru_cache(maxsize=256)
def _spellings(known: tuple[str, ...], deck: bool) -> dict[str, str]:
    """Each declared name, under the plain name that its other spellings share."""
    spellings = {plain_name(respelt(name)): name for name in known}
    return spellings | {name: name for name in known} if deck else spellings


class _Scanner:
    def __init__(self, text: str, known: dict[str, str], deck: bool) -> None:
        self.text, self.known, self.deck = text, known, deck

    def tokens(self) -> list[Token]:
        text, found, at = self.text, [], 0
        may_differentiate = not self.deck and "d" not in self.known and ("d" in text or "∂" in text)
        while match := _TOKEN.match(text, at):
            space, numeral, run, sign, other = match.groups()
            start, at = at + len(space), match.end()
            if numeral:
                kind, name = "number", numeral
            elif may_differentiate and (rate := _DERIVATIVE.match(text, start)):
                top, bottom = map(plain_name, filter(None, rate.groups()))
                kind, name, at = "name", f"d{top}/d{bottom}", rate.end()
            elif sign:
                kind, name = _SIGNS.get(sign, sign), sign
            elif other:
                raise UnreadableError(_stray(other, text[:start].strip()))
            elif self.deck:
                kind, name, at = self.whole_word(run, at)
            else:
                kind, name, at = self.first_word(run, start)
                if kind == "name" and (mark := _MARK.match(text, at)):
                    name, at = self.marked(name, mark), mark.end()
            found.append(Token(kind, name, bool(space)))
        return found

    def whole_word(self, word: str, end: int) -> _Word:
        """In a deck, a declared name hides a function, unless it is plainly being called."""
        name = self.known.get(word) or self.known.get(plain_name(word))
        function = SPELLINGS.get(word)
        if len(word) == 1 and not self.text[end:].lstrip().startswith("("):  # The C of `C*exp(x)`.
            function = None
        if name and function and self.text.startswith("(", end):
            called = not FUNCTIONS[function].typed or self.has_several_arguments(end)
            name = None if called else name
        if name:
            return "name", name, end
        if function and (word not in _KEYWORDS or self.has_several_arguments(end)):
            return "function", function, end
        if word in _KEYWORDS:
            return word, word, end
        if word in CONSTANTS or word in ("true", "false", "DNE"):
            return "constant", CONSTANTS.get(word, word), end
        if word.startswith("log_"):
            return "function", "log", end - len(word.removeprefix("log"))
        return "name", word, end

    def first_word(self, run: str, start: int) -> _Word:
        """The longest word that a run of letters starts with."""
        known, lower, end = self.known, run.lower(), start + len(run)
        if lower in _KEYWORDS and run not in known and (run == lower or not self.is_product(run)):
            is_call = lower in SPELLINGS and self.has_several_arguments(end)
            return ("function", SPELLINGS[lower], end) if is_call else (lower, lower, end)
        if run.istitle() and run not in known and len(run) > 2 and lower in known:
            return "name", known[lower], end  # A phone gives the first word a capital.
        for length in range(min(len(run), _LONGEST_WORD), 0, -1):
            word, rest, end = run[:length], run[length:], start + length
            function = self.function(word, end)
            name = known.get(plain_name(word)) if word[-1] != "_" else None
            if function and (not name or self.has_several_arguments(end)):
                return "function", function, end
            has_suffix = rest.startswith(("_", "bar", "hat")) or rest[:1].isdigit()
            if name and not has_suffix:
                return "name", name, end
            if length > 1 and not name and self.is_product(word) and word != "pi":
                continue
            constant = CONSTANTS.get(word.lower() if length > 1 else word)
            if constant and not name and not rest.startswith("_") and (word != "oo" or run == word):
                return "constant", constant, end
            if length == 1 or word in _LETTERS:
                return self.new_name(word, rest, end)
        raise AssertionError("one letter is always a name")

    def function(self, word: str, end: int) -> str | None:
        name = SPELLINGS.get(word)
        if name is None and len(word) > 1 and word.lower() in SPELLINGS:
            name = None if self.is_product(word) else SPELLINGS[word.lower()]
        if name is None or (word == "lg" and self.is_product(word)):
            return None
        if name == "Gamma" and not self.has_several_arguments(end):
            name = "gamma"  # the function, and not the distribution
        function = FUNCTIONS[name]
        called = self.text[end:].lstrip().startswith(("(", "{", "["))
        if not function.typed:
            if called and len(word) > 2 and not self.is_product(word):
                raise UnreadableError(f"{name}(…) is for writing decks. Give the value itself")
            return None
        if word in _LETTERS or len(word) == 1:  # `B` and `beta` may as well be symbols.
            is_meant = self.has_several_arguments(end) if function.most > 1 else called
            return name if is_meant else None
        return name if called or function.bare else None

    def new_name(self, word: str, rest: str, end: int) -> _Word:
        """A letter with its accent and subscript."""
        suffix = _SUFFIX.match(rest)
        assert suffix
        known, (accent, digits, letters) = self.known, suffix.groups("")
        letter, subscript = _LETTERS.get(word, word), digits or letters
        name = letter + accent + (f"_{plain_name(subscript)}" if subscript else "")
        if digits and "_" not in suffix[0] and letter in known and plain_name(name) not in known:
            typed = word + suffix[0]
            raise UnreadableError(f"{typed} is unclear. Write {word}^{digits} or {digits}*{word}")
        return "name", known.get(plain_name(name), name), end + suffix.end()

    def marked(self, name: str, mark: re.Match[str]) -> str:
        """`y'` and `a_(n+1)` are names too."""
        if mark[1] is None:
            name += mark[0]
        else:
            subscript = mark[1].replace(" ", "")
            name += f"_{subscript}" if subscript.isalnum() else f"_({subscript})"
        return self.known.get(plain_name(name), name)

    def is_product(self, word: str) -> bool:
        """Whether the word is made of declared letters, as `mu` may be."""
        return all(letter in self.known for letter in word)

    def has_several_arguments(self, at: int) -> bool:
        depth = 0
        for character in self.text[at:].lstrip():
            depth += (character in "([{") - (character in ")]}")
            if depth <= 0:
                return False
            if depth == 1 and character in ",;":
                return True
        return False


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


def unknown_name(name: str, known: Iterable[str]) -> str:
    if re.fullmatch("[dpqr](?:norm|t|chisq|binom|pois)", name) and not did_you_mean(name, known):
        mend = "R's d, p, q and r are pdf, cdf, quantile and draw, as in cdf(StudentT(9), 2)"
        return f"unknown name '{name}'. {mend}"
    alike = (each for each in FUNCTIONS if len(name) > 2 and abs(len(each) - len(name)) < 3)
    hint = did_you_mean(name, known) or did_you_mean(name, alike)
    mend = " Define it above in vars, list it in symbols, or put text in quotes"
    return f"unknown name '{name}'.{hint or mend}"
