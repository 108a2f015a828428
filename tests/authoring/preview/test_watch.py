import asyncio

from trainer.tui.app import TrainerApp
from trainer.tui.screens.cards.watch import WatchScreen

DECK = """\
id: d
cards:
  - {id: plain, question: First question, answer: First answer}
  - id: double
    type: math
    vars:
      n: randint(100, 999)
    question: Double <<n>>.
    answer: 2 n
    mistakes:
      - {id: squared, answer: n^2, feedback: That is the square.}
"""


async def until_shown(app, text):
    for _ in range(600):
        if text in (shown := on_screen(app)):
            return shown
        await asyncio.sleep(0.03)
    raise AssertionError(f"'{text}' is not on the screen:\n{shown}")


def on_screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def test_the_view_follows_saves_takes_answers_and_outlives_errors(write_deck):
    file = write_deck(DECK)
    screen = WatchScreen(file, "", 0, {})
    app = TrainerApp(lambda: screen)
    async with app.run_test(size=(100, 30)) as pilot:
        await until_shown(app, "First answer")

        file.write_text(DECK.replace("Double", "Twice"))
        await until_shown(app, "Twice")
        first = int(screen.question.face.drawn["n"])
        assert f"{first**2}  squared" in await until_shown(app, f"n = {first}")

        await pilot.press("ctrl+n")
        await app.caught_up()
        second = int(screen.question.face.drawn["n"])
        assert second != first
        await pilot.press(*str(second**2), "enter")
        assert "That is the square." in await until_shown(app, "Not quite")
        await pilot.press("ctrl+g", "enter", *str(2 * second), "enter")
        await until_shown(app, "Correct")

        file.write_text(DECK.replace("2 n", "2 m"))
        assert "Twice" in await until_shown(app, "deck.yaml:9: unknown name 'm'")
        file.write_text(DECK.replace("2 n", "2 / (n - 500)"))
        assert "unknown name" not in await until_shown(app, "n = 500")
        file.unlink()
        await until_shown(app, "no such file")

        file.write_text(DECK.replace("Double", "Mended"))
        await until_shown(app, f"Mended {second}")
        await pilot.press("shift+down")
        assert "deck.yaml" not in await until_shown(app, "First question")
