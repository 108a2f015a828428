"""`trainer add`."""

from pathlib import Path

import click

from trainer.authoring.edit.add import add_card, file_for
from trainer.cli.options import decks_option, tell
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model import cloze
from trainer.deck.model.card_types import CARD_TYPES
from trainer.deck.model.ids import deck_file_named
from trainer.display.text import printable


@click.command("add")
@click.argument("deck")
@click.option("-q", "--question", help="Markdown with $LaTeX$. {{c1::…}} makes a cloze card.")
@click.option(
    "-a", "--answer", "answers", multiple=True, help="Repeat it for several right choices."
)
@click.option("--type", "kind", type=click.Choice(list(CARD_TYPES)), help="[default: flash]")
@click.option("--id", "card_id", help="By default it is made from the question.")
@click.option("--tag", "tags", multiple=True, help="May be repeated.")
@click.option("--choice", "choices", multiple=True, help="Repeat it for every option.")
@click.option("--reversed", "both_ways", is_flag=True, help="Also ask from answer to question.")
@decks_option
def command(
    deck: str,
    question: str | None,
    answers: tuple[str, ...],
    kind: str | None,
    card_id: str | None,
    tags: tuple[str, ...],
    choices: tuple[str, ...],
    both_ways: bool,
    decks: tuple[Path, ...],
) -> None:
    """Add a card to DECK, an id or a file, and print its name. Asks for what is not given."""
    catalogue = Catalogue(decks)
    file = deck_file_named(deck) or file_for(catalogue, deck)
    question = question or click.prompt("Question", err=True)
    if not answers and not cloze.siblings(question):
        answers = (click.prompt("Answer", err=True),)
    if kind and CARD_TYPES[kind].has_choices and not choices:
        choices = answers
        while wrong := click.prompt(
            "Wrong choice (Enter to finish)", "", show_default=False, err=True
        ):
            choices += (wrong,)
    card = {
        "id": card_id,
        "type": kind,
        "tags": list(tags),
        "question": question,
        "choices": list(choices),
        "answer": answers[0] if len(answers) == 1 else list(answers),
        "reversed": both_ways,
    }
    click.echo(printable(add_card(file, card, catalogue)))
    tell(f"Added to {file}.")
