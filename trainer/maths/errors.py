"""The author's faults and the learner's are different types."""

from trainer.errors import InputError


class FormulaError(InputError):
    """An author's fault. The message is a lower-case clause, to follow a file and line."""


class FormulaOverworkError(FormulaError):
    """A formula used up its whole budget of work, as it would again for other values."""


class MarkingKeyError(FormulaError):
    """The value of one marking key, such as `tolerance`, is faulty."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message, key)
        self.key = key

    def __str__(self) -> str:
        return str(self.args[0])


class UnreadableError(Exception):
    """Text that is not maths, or is over a limit. The message is a lower-case clause."""


class UndefinedError(ArithmeticError):
    """There is no value: a division by zero, or a real function outside its domain."""


class TooLargeError(UndefinedError):
    def __init__(self) -> None:
        super().__init__("a number is too large or too small to work with")


class OverworkError(UndefinedError):
    """Working out a value took more steps than its budget allows."""


class UndecidedError(Exception):
    """The budget of work ran out, or the evidence fell short of an answer."""
