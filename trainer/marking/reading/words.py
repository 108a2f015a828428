"""Telling English from algebra, and words that cast doubt from those that only describe."""

import re
from functools import lru_cache

from trainer.marking.reading.brackets import outside_brackets
from trainer.marking.reading.phrases import says_no_value, unwrapped
from trainer.marking.reading.spellings import as_number
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.tokens import tokens

RUN_OF_LETTERS = re.compile(r"(?<![\w\\])(?:[A-Za-z]{3,}|(?<![-+*/] )(?<![+*/])[A-Za-z]{2})")
"""A run that may be a word. Two letters after a sign, as in `u + at`, are not one."""
DESCRIPTION = re.compile(r"(?<=\w) (?:of|that|with|for|when|given) ")
"""It parts a name from words that describe it, as in `chance of not winning`."""

_SHORT_WORDS = "an as at be by if is it of on to we the set let for get now use logs"
_FIRST_WORD_OF_ASIDE = re.compile(r" [(\[](\w+) ?[-\d.\\)\]]")  # θ (or 2/3), θ (not)
_DOUBT = re.compile(
    r"""\b(?:not|never|neither|nor|nobody|cannot|isnt|aint|dont)\b | n't
    | \b(?:doubt|wrong|incorrect|impossible)\b
    | \b(?:or|either|maybe|perhaps|possibly|but|except|unless|unlike)\b
    | \b(?:twice|double(?!\ root))\b | \bhalf\b(?![- ]\w{3})  # but not half-life
    | \b(?:no|false|than|least|most|above|below|under|over|and)$  # only just before the value
    """,
    re.IGNORECASE | re.VERBOSE,
)


@lru_cache(maxsize=4096)
def is_word(run: str, symbols: tuple[str, ...]) -> bool:
    """Whether letters are English, unlike `xy`, `theta` and `sinx`."""
    if run in symbols or all(letter in symbols for letter in run):
        return False
    if run.lower() in _SHORT_WORDS.split():
        return True
    try:
        found = tokens(run, symbols, deck=False)
    except UnreadableError:
        return True
    letters = [each for each in found if len(each.text) == 1 and each.text not in symbols]
    return len(letters) >= 3 and bool(re.search("[aeiou]", run, re.IGNORECASE))


def has_words(text: str, symbols: tuple[str, ...]) -> bool:
    """Outside brackets, since those of `P(ill)` make no sentence."""
    if not RUN_OF_LETTERS.search(text):
        return False
    return any(is_word(run, symbols) for run in RUN_OF_LETTERS.findall(outside_brackets(text)))


def is_comment(line: str) -> bool:
    """Whether it is a sentence with no number and no doubt in it, as `This is a maximum.` is."""
    is_sentence = " " in line and re.fullmatch(r"[A-Za-z ,.'!]+", as_number(line))
    if not is_sentence or has_doubt(line.rstrip(".!")):
        return False
    return not says_no_value(unwrapped(line).text)


def has_doubt(words: str) -> bool:
    return bool(_DOUBT.search(words))


def is_doubted(label: str) -> bool:
    """As `it is not` and `θ (or 2/3)` are, and `chance of not winning` and `P(not A)` are not."""
    asides = _FIRST_WORD_OF_ASIDE.findall(label)
    name = DESCRIPTION.split(outside_brackets(label))[0]
    return any(map(has_doubt, (name, *asides)))
