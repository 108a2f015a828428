"""The author's faults and the learner's are different types."""

from trainer.errors import InputError


class FormulaError(InputError):
    """An author's fault. The message is a lower-case clause, to follow a file and line."""


class UnreadableError(Exception):
    """Text that is not maths, or is over a limit. The message is a lower-case clause."""


class UndefinedError(ArithmeticError):
    """There is no value: a division by zero, or a real function outside its domain."""


class TooLargeError(UndefinedError):
    def __init__(self) -> None:
        super().__init__("a number is too large or too small to work with")


class UndecidedError(Exception):
    """The budget of work ran out, or the evidence fell short of an answer."""
