"""The cards that come before a card, by its `requires`."""

from trainer.deck.model.card import Card
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import listed


def weakest_prerequisite(progress: Progress, card: Card) -> str | None:
    filters = [each for each in card.requires if progress.catalogue.matches(each)]
    names = progress.catalogue.names(filters) if filters else []
    query = """SELECT name FROM json_each(:names) CROSS JOIN cards ON shelf = :shelf
        AND name = value WHERE NOT suspended AND name != :own ORDER BY stability LIMIT 1"""
    rows = progress.query(query, names=listed(names), own=card.name)
    return rows[0][0] if rows else None
