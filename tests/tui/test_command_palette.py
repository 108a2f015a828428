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
