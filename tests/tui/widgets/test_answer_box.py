from textual import events

from trainer.marking.reading.lines import MAX_LINES
from trainer.study.queue.turn import Turn, draw
from trainer.tui.screens.page import Page
from trainer.tui.widgets.answer_box import AnswerBox

MATHS = "- {id: c, type: math, question: Q, subject: theta, answer: 9/13}"
TEXT = "- {id: c, type: text, question: Q, answer: Lima}"


class BoxAlone(Page):
    def __init__(self, progress):
        super().__init__()
        self.box = AnswerBox()
        turn = Turn(progress.catalogue.card("d/c"), 0, [], progress.state("d/c"))
        self.prompt = draw(turn).prompts[0]

    def content(self):
        yield self.box

    async def load(self):
        self.box.open(self.prompt)


async def paste(you, text):
    you.app.post_message(events.Paste(text))
    await you.settle()


async def test_lines_are_opened_edited_and_joined(learner):
    async with learner(MATHS, BoxAlone) as you:
        box = you.app.screen.box
        assert "θ = Your answer" in you.sees
        await you.type("13x = 8")
        assert "θ" not in you.sees
        await you.press("down", "down", "9", "up", "backspace", "9")
        assert box.text == "13x = 9\n9"
        await you.press("down")
        assert "1   13x = 9" in you.sees
        assert "2   9" in you.sees
        await you.click("13x")
        assert box.cursor == 0
        await you.press("down", "home", "backspace")
        assert box.lines == ["13x = 99"]


async def test_a_paste_keeps_its_lines_up_to_the_limit(learner):
    async with learner(MATHS, BoxAlone) as you:
        await paste(you, "a = 1\r\n\r\n  b =\t2\r\n")
        assert you.app.screen.box.lines == ["a = 1", "b = 2"]
        await paste(you, "\n".join(["x"] * 10_000))
        assert len(you.app.screen.box.lines) == MAX_LINES
        assert f"at most {MAX_LINES} lines" in you.told


async def test_a_box_for_words_has_one_line(learner):
    async with learner(TEXT, BoxAlone) as you:
        await paste(you, "La\nPaz\n")
        await you.press("down")
        assert you.app.screen.box.lines == ["La Paz"]
