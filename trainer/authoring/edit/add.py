"""Appending a card to a deck file."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from trainer.authoring.check.check_decks import problems_in_workers, problems_of
from trainer.authoring.edit.new import start_file
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.catalogue.load import load_deck, load_document
from trainer.deck.model import cloze
from trainer.deck.model.card import Card
from trainer.deck.model.deck import Deck
from trainer.deck.model.ids import fresh_id
from trainer.deck.problem import DeckError, Problem
from trainer.deck.variants.face import Face, face
from trainer.deck.variants.generator import Generator
from trainer.deck.yaml.document import Document, without_garbage_collection
from trainer.deck.yaml.editing import Source
from trainer.deck.yaml.writing import deck_yaml, scalar
from trainer.errors import InputError, did_you_mean
from trainer.system.folders import bundled_decks, user_decks
from trainer.system.locks import lock_file_for, locked


def file_for(catalogue: Catalogue, deck_id: str) -> Path:
    """The bundled course is never edited: its additions go in a file of the user's, made on use."""
    ids = [deck.id for deck in catalogue.decks()]
    if deck_id not in ids:
        mend = did_you_mean(deck_id, ids) or " `trainer new` starts one."
        raise InputError(f"There is no deck '{deck_id}'.{mend}")
    files = [Path(each.file) for each in catalogue.files() if each.deck_id == deck_id]
    for file in sorted(files, key=lambda file: file.stem != deck_id):
        if catalogue.paths or not file.is_relative_to(bundled_decks()):
            return file
    file = user_decks() / f"{deck_id}.yaml"
    if file.exists() and load_deck(file).deck_id != deck_id:
        raise InputError(f"{file} does not hold the deck '{deck_id}'. Mend it, or rename it.")
    return file


def add_card(file: Path, card: Mapping[str, Any], catalogue: Catalogue) -> str:
    """Add a sound card, or change nothing. Gives its name, which no card of `catalogue` has."""
    verify_draft(card, problems_in_workers)
    return add_verified_card(file, card, catalogue)


def verify_draft(
    card: Mapping[str, Any], find: Callable[[list[Card]], Iterable[Problem]] = problems_of
) -> None:
    """Raise for a card that `check` would refuse. With formulas, `problems_of` needs a worker."""
    deck = _trial_deck(card)
    problems = sorted({*deck.problems, *find(deck.cards)})
    if errors := [each.message for each in problems if not each.warning]:
        raise InputError(f"The card was not added: {' '.join(errors)}")


@without_garbage_collection()
def add_verified_card(file: Path, card: Mapping[str, Any], catalogue: Catalogue) -> str:
    with locked(lock_file_for(file), f"Another command is changing {file}. Let it finish."):
        if not file.exists():
            start_file(file, f"id: {scalar(file.stem)}\ncards:\n")
        source = Source(file)
        deck_id, cards = source.data.get("id"), source.data.get("cards") or []
        if not (deck_id and isinstance(deck_id, str) and isinstance(cards, list)):
            raise source.fault(0, "a deck needs `id: NAME`, and `cards:` with a list of cards.")
        taken = {str(each.get("id")) for each in cards if isinstance(each, dict)}
        card = _completed(card, taken | catalogue.ids_in(deck_id))
        source.append([card])
        source.save()
    return f"{deck_id}/{card['id']}"


def _completed(card: Mapping[str, Any], taken: set[str]) -> dict[str, Any]:
    card = {key: value for key, value in card.items() if value}
    if card.get("id") in taken:
        raise InputError(f"The deck already has a card '{card['id']}'. Choose another id.")
    question = card.setdefault("question", " ")
    if cloze.siblings(question):
        implied = "cloze"
    elif "choices" in card:
        implied = "choice"
    else:
        implied = "flash"
    kind = card.pop("type", implied)
    named = {"id": fresh_id(question, taken, "card"), "type": None if kind == "flash" else kind}
    return named | card


def draft_face(card: Mapping[str, Any]) -> Face:
    """How a card that is yet to be added would be asked. With formulas, this is a worker's job."""
    deck = _trial_deck(card)
    try:
        if not deck.cards:
            raise DeckError(*deck.problems)
        return face(Generator(deck.cards[0]).draw(0))
    except DeckError as error:  # the trial's file and line would mean nothing to the author
        raise InputError(" ".join(each.message for each in error.problems)) from None


def _trial_deck(card: Mapping[str, Any]) -> Deck:
    """A deck of this one card, read back as it would be written."""
    text = deck_yaml({"id": "new", "cards": [_completed(card, set())]})
    return load_document(Document("", text), {})
