from trainer.tui.screens.cards.add_card import AddCardScreen
from trainer.tui.screens.cards.browser import BrowserScreen

CARDS = """
- {id: peru, type: text, question: 'Capital of Peru?', answer: Lima}
- {id: half, type: math, vars: {n: 'randint(84, 84)'}, question: 'Halve <<n>>.', answer: n/2}
"""


def form(progress):
    return AddCardScreen(progress, "d")


async def previewed(you):
    while any(each.node is you.app.screen.preview for each in you.app.workers):
        await you.pilot.pause(0.01)
    await you.settle()
    return you.sees


async def test_the_browser_lists_questions_and_previews_an_example(learner):
    async with learner(CARDS, BrowserScreen) as you:
        assert "Lima" in await previewed(you)
        assert "Halve n." in you.sees
        assert "d/half" not in you.sees
        await you.press("down")
        assert "Halve 84." in await previewed(you)
        assert "42" in you.sees


async def test_a_maths_card_is_previewed_and_added_with_its_symbols(learner):
    async with learner(CARDS, form) as you:
        await you.press("ctrl+t", "ctrl+t")
        await you.type("Slope of $x^3$\n3x^")
        assert "Answer" not in (await previewed(you)).partition("3x^")[2]
        await you.type("2")
        assert "Slope of x³" in await previewed(you)
        assert "3x²" in you.sees
        await you.press("enter")
        [entry] = you.progress.catalogue.search("slope")
        card = you.progress.catalogue.card(entry.name)
        assert (card.type, card.answer, card.symbols) == ("math", "3x^2", {"x": "real"})


async def test_typed_and_cloze_cards_are_added(learner):
    async with learner(CARDS, form) as you:
        await you.click("Typed")
        await you.type("Largest ocean\nPacific\n")
        await you.click("Cloze")
        await you.type("Ice is frozen water.")
        await you.press("ctrl+b")
        assert "Ice is frozen […]." in await previewed(you)
        await you.press("enter")
        *_, typed, cloze = you.progress.catalogue.cards()
        assert (typed.type, typed.answer) == ("text", "Pacific")
        assert (cloze.type, cloze.question) == ("cloze", "Ice is frozen {{c1::water}}.")


async def test_a_deck_is_chosen_by_the_start_of_its_title_before_the_card_is_typed(learner):
    async with learner(None, lambda progress: AddCardScreen(progress, "")) as you:
        await you.type("Why?\n")
        assert "Type the title of a deck" in you.told
        await you.press("ctrl+u")
        await you.type("base\nA rare illness?\nYes\n")
        assert "Base rates" in you.sees
        [entry] = you.progress.catalogue.search("diagnosis/a-rare")
        assert you.progress.catalogue.card(entry.name).answer == "Yes"


async def test_a_maths_card_is_checked_with_no_new_process_and_kept_if_faulty(learner, monkeypatch):
    async with learner(CARDS, form) as you:
        monkeypatch.delattr("trainer.system.workers.Workers.__init__")
        await you.press("ctrl+t", "ctrl+t")
        await you.type("Share it\n1/0\n")
        assert "The card was not added" in you.told
        await you.press("backspace")
        await you.type("2\n")
        assert [card.answer for card in you.progress.catalogue.cards()][2:] == ["1/2"]
