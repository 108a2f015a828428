from trainer.tui.screens.help import HelpScreen


async def test_enter_straight_after_typing_runs_the_command_that_was_typed(learner):
    async with learner("- {id: a, question: Q, answer: A}") as you:
        await you.press("ctrl+p", *"light", "enter")
        await you.settle()
        assert you.app.theme == "light"
        await you.press("ctrl+p")
        await you.type("help\n")
        await you.settle()
        assert isinstance(you.app.screen, HelpScreen)


async def test_a_command_acts_on_the_card_underneath_and_keeps_what_was_typed(learner):
    async with learner("- {id: a, type: text, question: Q, answer: Lima, hints: [In Peru]}") as you:
        await you.press("L", "i", "ctrl+p", *"hint", "enter", "m", "a")
        assert "In Peru" in you.sees
        await you.press("enter")
        assert "Correct with a hint" in you.sees
