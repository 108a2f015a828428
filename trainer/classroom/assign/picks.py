"""`--pick 2:tag:easy`: sets of cards, of which each student is given only some."""

import hmac
from collections.abc import Sequence

from trainer.classroom.assignment import Pick
from trainer.classroom.question import numbered
from trainer.deck.model.card import Card
from trainer.errors import InputError


def picks_among(cards: list[Card], wishes: Sequence[tuple[int, set[str]]]) -> list[Pick]:
    """Each wish is a count and the names of the cards to pick from."""
    picks: list[Pick] = []
    for count, names in wishes:
        places = [at for at, card in enumerate(cards) if card.name in names]
        if count > len(places):
            raise InputError(f"--pick asks for {count} cards from a set of {len(places)}.")
        if twice := [at for pick in picks for at in pick.cards if at in places]:
            raise InputError(f"{cards[twice[0]].name} is in two sets to pick from.")
        picks.append(Pick(count, places))
    return picks


def check_fair(picks: list[Pick], cards: list[Card]) -> None:
    """Every student's total must be out of the same points."""
    for pick in picks:
        by_worth = {_worth(cards[at]): cards[at].name for at in pick.cards}
        if len(by_worth) > 1 and pick.count < len(pick.cards):
            worths = " and ".join(f"{name} is worth {worth:g}" for worth, name in by_worth.items())
            raise InputError(f"The cards to pick from need equal points, but {worths}.")


def _worth(card: Card) -> float:
    return round(sum(question.points for question in numbered([card])), 9)


def left_off(picks: list[Pick], secret: str, student: str) -> set[int]:
    """The places of the cards that are not picked for this student."""

    def lot(place: int) -> bytes:
        return hmac.digest(secret.encode(), f"pick\n{student}\n{place}".encode(), "sha256")

    return {place for pick in picks for place in sorted(pick.cards, key=lot)[pick.count :]}
