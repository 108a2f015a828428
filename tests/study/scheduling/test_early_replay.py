"""States that a worker made while events were being written are those that the log gives."""

from datetime import timedelta
from random import Random

import pytest

from trainer.study.scheduling import early_replay, replay
from trainer.system import workers

GENERATOR = "type: math, vars: {n: 'randint(1, 99)'}, question: Q, answer: n"
CLOZE = "type: cloze, question: '{{c1::a}} {{c2::b}}'"
FOREIGN = ["d/seen", "d/renamed", "d/generator", "d/parted"]
PLAIN = ["d/plain", "d/cloze#c1", "d/cloze#c2"]


@pytest.mark.parametrize("trouble", ["none", "repeated id", "undone", "later review"])
def test_an_early_state_is_used_only_if_it_is_right(learner, monkeypatch, trouble):
    monkeypatch.setattr(early_replay, "CHUNK_EVENTS", 8)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    from_store = []

    def spy(store, scheduler, cards):
        from_store.extend(names[-2] if "#" not in names[0] else names[0] for names, _ in cards)
        return replay.replayed(store, scheduler, cards)

    progress, rng = learner.open(), Random(trouble)

    def reviews(name):
        moments = (learner.now - timedelta(days) for days in rng.sample(range(1, 300), 5))
        return [progress.event("review", name, at, rating=rng.randint(1, 4)) for at in moments]

    progress.add(reviews("d/seen") + reviews("d/old"))
    events = [event for name in (*FOREIGN, *PLAIN, "d/parted") for event in reviews(name)]
    [*_, victim] = (event for event in events if event.card == "d/plain")
    if trouble == "repeated id":
        events.append(victim)
    elif trouble == "undone":
        events.append(progress.event("undo", "d/seen", learner.now, supersedes=victim.id))
    progress.add(events)
    if trouble == "later review":
        progress.store.append(reviews("d/plain"))
    cards = "plain", "seen", "parted", "renamed, was: [old]"
    learner.write("d", *cards, f"generator, {GENERATOR}", f"cloze, {CLOZE}")
    monkeypatch.setattr(early_replay, "replayed", spy)
    progress.refresh()
    assert sorted(from_store) == sorted(FOREIGN) if trouble == "none" else len(from_store) == 7
    early = [progress.state(name) for name in FOREIGN + PLAIN]
    progress.store.forget_derived()
    fresh = learner.open()
    assert early == [fresh.state(name) for name in FOREIGN + PLAIN]
    assert all(state.reviews >= 4 for state in early)
