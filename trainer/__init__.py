"""A terminal quiz and flashcard trainer for subjects with exact answers."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trainer.marking.compare import check_working, compare

__all__ = ["check_working", "compare"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    """Load the marker on first use, so that commands without maths start at once."""
    if name not in __all__:
        raise AttributeError(f"module 'trainer' has no attribute {name!r}")
    from trainer.marking.compare import check_working, compare

    globals().update(check_working=check_working, compare=compare)
    return globals()[name]
