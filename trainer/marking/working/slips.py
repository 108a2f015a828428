"""The slips that are named in working. This table loads none of the maths."""

from typing import NamedTuple

SLIPS = {
    "sign": "a sign has changed",
    "wrong-operation": "the wrong operation was used",
    "one-side": "only one side was changed",
    "dropped-term": "a term was left out",
    "bracket": "what stands before a bracket applies to the whole bracket",
    "reciprocal": "a fraction is upside down",
    "adding-fractions": "fractions need a common denominator before they are added",
    "cancelled-term": "only a factor of the whole top and the whole bottom cancels",
    "power-of-sum": "a power or a root of a sum cannot be taken term by term",
    "log-rule": "that is not a rule of logarithms",
    "chain-rule": "the derivative of the inner function is missing",
    "inequality-direction": "the inequality points the wrong way",
    "lost-root": "a solution was lost",
    "extra-root": "a solution does not fit the problem",
}
"""Each name, with a lower-case clause that follows "Line 2 does not follow:"."""


class Slip(NamedTuple):
    name: str
    words: str = ""
    """Said in place of the clause in `SLIPS`, for one particular way of making the slip."""
