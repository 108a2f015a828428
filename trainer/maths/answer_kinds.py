"""The kinds of answer that a key may ask for, one row each."""

from typing import TYPE_CHECKING, Literal, NamedTuple


class KindTraits(NamedTuple):
    matcher: str
    """The module of `marking.kinds` whose `fit` compares a response with such a key."""
    declared_on: tuple[str, ...] = ()
    """The other shapes of key on which an author may write this `kind`."""
    example: str = ""
    """Ends the sentence that tells a learner what is wanted."""
    takes_unit: bool = False


ANSWER_KINDS = {
    "number": KindTraits("scalar", ("expression",), takes_unit=True),
    "expression": KindTraits("scalar", ("number",)),
    "equation": KindTraits("relation", ("inequality",), ", with an = in it"),
    "inequality": KindTraits("relation", ("equation",), ", such as x > 1"),
    "set": KindTraits("sets", ("tuple", "interval"), ", such as {1, 2}"),
    "interval": KindTraits("interval", ("tuple", "set"), ", such as [0, 1)"),
    "range": KindTraits(
        "ranges", ("tuple", "interval", "set"), ", such as (1.2, 3.4) or 2.3 ± 1.1", takes_unit=True
    ),
    "tuple": KindTraits("tuples", ("matrix",), ", such as (1, 2)", takes_unit=True),
    "matrix": KindTraits("matrix", ("tuple",), ", such as [[1, 2], [3, 4]]"),
    "distribution": KindTraits(
        "distribution", example=": a name and its parameters, such as Poisson(3)"
    ),
}

if TYPE_CHECKING:
    AnswerKind = str
else:
    AnswerKind = Literal[tuple(ANSWER_KINDS)]
