from datetime import UTC, datetime, timedelta

import pytest

from trainer.deck.variants.paper import Paper, PaperBox, PaperQuestion
from trainer.errors import InputError
from trainer.tui.screens.paper.screen import PaperScreen

PAPER = Paper(
    "Quiz 1",
    [
        PaperQuestion([PaperBox("1", "math", "Solve $2x = 3$.", 2)]),
        PaperQuestion(
            [
                PaperBox(
                    "2a", "choice", "Which are even?", 1, {"a": "2", "b": "3", "c": "4"}, True
                ),
                PaperBox("2b", "text", "Name the [b]smallest[/b].", 1),
            ],
            "Think of small numbers.",
        ),
    ],
    "No calculators.",
)


class Desk:
    """Keeps what the screen calls back with."""

    def __init__(self, responses=(), fails=False, **options):
        self.saved, self.handed_in = dict(responses), []
        self.fails, self.options = fails, options

    def screen(self, _):
        calls = {"changed": self.change, "hand_in": self.hand_in, "read": self.read}
        return PaperScreen(PAPER, self.saved, **calls, **self.options)

    def change(self, responses):
        self.saved = responses

    async def hand_in(self, responses):
        if self.fails:
            raise InputError("The disk is full.")
        self.handed_in.append(responses)

    async def read(self, box, line):
        return f"<{line}>"


@pytest.fixture
def sit(learner):
    return lambda desk: learner("- {id: a, question: q, answer: a}", screen=desk.screen)


async def test_working_is_typed_edited_and_saved_at_every_key(sit):
    async with sit(desk := Desk()) as person:
        assert "No calculators." in person.sees
        await person.type("2x = 4\nx = 3/2")
        assert desk.saved == {"1": "2x = 4\nx = 3/2"}
        await person.pilot.pause(0.15)
        assert "Read as  <x = 3/2>" in person.sees
        await person.press("up", "backspace", "3")
        assert desk.saved == {"1": "2x = 3\nx = 3/2"}


async def test_a_question_is_skipped_and_the_confirmation_names_it(sit):
    async with sit(desk := Desk()) as person:
        await person.press("tab", "c", "a", "enter")
        assert "Your answer to 2a: a, c" in person.sees
        assert "[b]smallest[/b]" in person.sees
        await person.type("two\n\n")
        assert "Not answered: 1." in person.sees
        assert not desk.handed_in
        await person.press("escape", "ctrl+n", "7", "ctrl+s")
        assert "Every question has an answer." in person.sees
        await person.press("y")
        assert desk.handed_in == [{"1": "7", "2a": "a, c", "2b": "two"}]


async def test_earlier_responses_come_back_and_can_be_cleared(sit):
    async with sit(desk := Desk({"1": "2x = 3\nx = 3/2", "2a": "a, c"})) as person:
        assert "Question 2b" in person.sees
        await person.press("shift+tab")
        assert "■ a" in person.sees
        assert "□ b" in person.sees
        await person.press("backspace", "shift+tab")
        assert "x = 3/2" in person.sees
        assert desk.saved == {"1": "2x = 3\nx = 3/2"}


async def test_the_paper_is_handed_in_at_its_deadline(sit):
    desk = Desk({"1": "5"}, deadline=datetime.now(UTC) - timedelta(seconds=1))
    async with sit(desk) as person:
        await person.press("a")
        assert desk.handed_in == [desk.saved] == [{"1": "5"}]


async def test_a_failed_hand_in_leaves_the_paper_open(sit):
    async with sit(desk := Desk(fails=True)) as person:
        await person.press("5", "ctrl+s", "y", "6")
        assert "The disk is full." in person.told
        assert desk.saved == {"1": "56"}


async def test_a_late_part_and_its_box_are_in_view_under_the_introduction(learner):
    parts = [PaperBox(f"1{letter}", "math", f"Find {letter}.", 1) for letter in "abcdefghij"]
    paper, desk = Paper("Quiz", [PaperQuestion(parts, "A coin is flipped.")]), Desk()
    screen = PaperScreen(paper, {}, changed=desk.change, hand_in=desk.hand_in)
    async with learner("- {id: a, question: q, answer: a}", lambda _: screen) as person:
        await person.press("shift+tab")
        wanted = "A coin is flipped.", "Your answer to 1i", "Find j.", "or a line of working"
        assert all(text in person.sees for text in wanted), person.sees


def test_labels_are_marked_as_their_choices():
    assert PaperBox("1", "choice", "?", 1, {"a": "b", "b": "a"}).for_marking("a") == "b"
