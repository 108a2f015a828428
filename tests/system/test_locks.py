from concurrent.futures import ThreadPoolExecutor

import pytest

from trainer.errors import InputError
from trainer.system.locks import locked


def test_a_lock_is_refused_while_it_is_held_and_free_afterwards(tmp_path):
    lock = tmp_path / "new/lock"
    with locked(lock, "first"), pytest.raises(InputError, match="second"):
        locked(lock, "second", seconds=0).__enter__()
    with locked(lock, "third", seconds=0):
        assert lock.exists()


@pytest.mark.parametrize("has_cache", [True, False])
def test_cards_that_are_added_at_once_all_arrive(trainer, write_deck, home, has_cache):
    if not has_cache:
        (home / "cache").write_text("in the way")
    deck = write_deck("id: d\ncards:\n")

    def add(number):
        return trainer("add", deck, "-q", "Same?", "-a", f"answer-{number}", "--decks", deck)

    with ThreadPoolExecutor(3) as threads:
        names = {run.stdout for run in threads.map(add, range(3))}
    assert len(names) == deck.read_text().count("answer-") == 3
