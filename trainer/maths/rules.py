"""The marking keys of a maths card, which are also the options of `compare`."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from trainer.errors import did_you_mean
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.errors import FormulaError, MarkingKeyError

Form = Literal[
    "any", "simplified", "exact", "decimal", "factored", "expanded", "partial fractions", "solved"
]


DEFAULT_DIGITS = 2


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a response is held against a key."""

    symbols: Annotated[
        dict[str, str],
        Meta(description="Name to domain: real, positive, integer, positive integer or '(0, 1)'."),
    ] = {}
    up_to: Annotated[
        Literal["factor", "multiple", "constant"] | None,
        Meta(description="Accept a positive factor, any multiple but zero, or an added constant."),
    ] = None
    variable: Annotated[
        str | None, Meta(description="The symbol that the factor or constant is free of.")
    ] = None
    subject: Annotated[
        str | None, Meta(description="The symbol asked for, shown before the answer box.")
    ] = None
    form: Annotated[Form, Meta(description="The form that the response must take.")] = "any"
    stated_digits: (
        Annotated[
            int, Meta(ge=1, le=12, description="Fewest significant figures of a rounded response.")
        ]
        | None
    ) = field(default=None, name="digits")
    places: (
        Annotated[
            int, Meta(ge=0, le=12, description="Fewest decimal places of a rounded response.")
        ]
        | None
    ) = None
    tolerance: Annotated[
        str | None, Meta(description="Such as 0.2, 5% or a formula. Replaces the rounding rule.")
    ] = None
    unit: Annotated[str | None, Meta(description="The key's unit, such as m/s^2.")] = None
    forbid: Annotated[list[str], Meta(description="Functions that a response may not use.")] = []
    satisfies: Annotated[
        str | None, Meta(description="A condition on `response` that every right answer meets.")
    ] = None
    item_credit: Annotated[
        bool, Meta(description="Give credit for each right item of a set, tuple or matrix.")
    ] = False
    kind: Annotated[AnswerKind | None, Meta(description="Settles a shape such as (0, 1).")] = None

    @property
    def digits(self) -> int:
        return self.stated_digits or DEFAULT_DIGITS


MARKING_KEYS = Rules.__struct_encode_fields__
"""As authors write them."""


def validate_rules(rules: Rules) -> None:
    # A deck of plain cards loads without the parser.
    from trainer.maths.evaluate.read_domain import parse_domains

    try:
        parse_domains(rules.symbols)
    except FormulaError as error:
        raise MarkingKeyError(str(error), "symbols") from None
    for name in rules.symbols:
        if not name.isidentifier():
            raise MarkingKeyError(
                f"'{name}' cannot be a symbol. Use letters, digits and _", "symbols"
            )
    forbidden_functions(rules)


def forbidden_functions(rules: Rules) -> set[str]:
    """Under the names that they have in a tree, so that `ln` is `log`."""
    from trainer.maths.functions import SPELLINGS

    for name in rules.forbid:
        if name not in SPELLINGS:
            raise MarkingKeyError(
                f"'{name}' is not a function.{did_you_mean(name, SPELLINGS)}", "forbid"
            )
    return {SPELLINGS[name] for name in rules.forbid}


_SIZE = r"\d{1,99}/[1-9]\d{0,99}|(?:\d{1,50}\.?\d{0,50}|\.\d{1,50})(?:[eE][-+]?\d{1,3})?"
_PLAIN_TOLERANCE = re.compile(rf"\s*±?\s*({_SIZE})\s*(%?)\s*")


def tolerance_formula(rules: Rules) -> str | None:
    """The tolerance, if it has to be worked out before marking."""
    is_plain = rules.tolerance is None or _PLAIN_TOLERANCE.fullmatch(rules.tolerance)
    return None if is_plain else rules.tolerance


def tolerance_text(margin: int | Fraction) -> str:
    """A margin that has been worked out, as `parse_tolerance` reads it."""
    if margin < 0:
        raise MarkingKeyError("a negative number is not a tolerance", "tolerance")
    return str((Fraction(margin)).limit_denominator(10**45))


@lru_cache(maxsize=256)
def parse_tolerance(text: str) -> tuple[Fraction, bool]:
    """The margin, and whether it is a share of the key."""
    found = _PLAIN_TOLERANCE.fullmatch(text)
    if not found:
        message = f"'{text}' is not a tolerance. Write one such as 0.2 or 5%"
        raise MarkingKeyError(message, "tolerance")
    return Fraction(found[1]) / (100 if found[2] else 1), bool(found[2])
