"""The marking keys of a maths card, which are also the options of `compare`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Kind = Literal[
    "number",
    "expression",
    "equation",
    "inequality",
    "set",
    "interval",
    "tuple",
    "matrix",
    "distribution",
]
Form = Literal["any", "simplified", "exact", "decimal", "factored", "expanded", "solved"]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a response is held against a key."""

    symbols: Annotated[
        dict[str, str],
        Meta(description="Name to domain: real, positive, integer, positive integer or '(0, 1)'."),
    ] = {}
    up_to: Annotated[
        Literal["factor", "constant"] | None,
        Meta(description="Accept a positive factor, or an added constant."),
    ] = None
    variable: Annotated[
        str | None, Meta(description="The symbol that the factor or constant is free of.")
    ] = None
    form: Annotated[Form, Meta(description="The form that the response must take.")] = "any"
    digits: Annotated[
        int, Meta(ge=1, le=12, description="Fewest significant figures of a rounded response.")
    ] = 2
    tolerance: Annotated[
        str | None, Meta(description="Such as 0.2 or 5%. Replaces the rounding rule.")
    ] = None
    kind: Annotated[Kind | None, Meta(description="Settles a shape such as (0, 1).")] = None
