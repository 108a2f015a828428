"""An option of a `choice` card that says more than its text."""

from typing import Annotated

from trainer.deck.model.picture import Picture
from trainer.deck.model.written import Strict, about

OTHERWISE = "otherwise"
"""As `right`, it makes an option right when no other that is shown is."""
_TRUTHS = {"": False, "false": False, "no": False, OTHERWISE: False, "true": True, "yes": True}


class Choice(Strict, frozen=True, kw_only=True):
    """An option with a `text` or a `picture`."""

    text: Annotated[str, about("Markdown with $LaTeX$ and <<formula>>.")] = ""
    picture: Picture | None = None
    right: Annotated[
        str, about("true, false, a condition, or otherwise for when no other is right.")
    ] = ""
    last: Annotated[bool, about("Always show it, after the others.")] = False
    feedback: Annotated[str, about("What to tell a learner who picks it wrongly.")] = ""

    @property
    def fixed_truth(self) -> bool | None:
        """Whether it is right on its own account. None where `right` is a formula."""
        return _TRUTHS.get(self.right.strip().lower())

    @property
    def is_fallback(self) -> bool:
        return self.right.strip().lower() == OTHERWISE

    @property
    def is_pinned(self) -> bool:
        return self.last or self.is_fallback
