"""A flash card's ideas, for the learner to tick, and the rating that the ticks propose."""

from collections.abc import Sequence
from string import ascii_lowercase

from trainer.display.markdown.render import Prose
from trainer.study.log.event import Rating
from trainer.tui.widgets.picker import Picker

LABELS = ascii_lowercase[:16]
CAPTION = "Tick the ideas that you had, by letter. With none, Enter rates Again."


class Ideas(Picker):
    def ask_about(self, ideas: Sequence[str]) -> None:
        """Take the focus, if there are any."""
        options = dict(zip(LABELS, map(Prose, ideas), strict=False))
        self.offer(options, several=True, caption=CAPTION)
        if ideas:
            self.screen.set_focus(self, scroll_visible=False)

    @property
    def proposed(self) -> Rating:
        """A card that lists no ideas proposes Good."""
        if len(self.picked) == len(self.options):
            return Rating.GOOD
        return Rating.HARD if self.picked else Rating.AGAIN
