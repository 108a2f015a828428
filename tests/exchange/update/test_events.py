import time
from datetime import UTC, datetime, timedelta

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.scheduling.progress import Progress


@pytest.fixture
def in_new_york(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's zone")
def test_reviews_around_a_change_of_the_clocks_have_their_local_days(in_new_york, anki, imported):
    card = anki.add("a", "b").cards()[0]
    moments = [datetime(2024, 3, 9, tzinfo=UTC) + timedelta(hours=hour) for hour in range(72)]
    for moment in moments:
        insert = "INSERT INTO revlog VALUES (?, ?, -1, 3, 3, 1, 2500, 900, 0)"
        anki.col.db.execute(insert, int(moment.timestamp() * 1000), card.id)
    imported(anki.export())
    with Progress(Catalogue([imported.folder])) as progress:
        events = progress.history(imported.cards[0].name)
    local = [moment.astimezone() for moment in moments]
    assert [(timedelta(minutes=event.offset), event.day) for event in events] == [
        (each.utcoffset(), each.toordinal() - (each.hour < 4)) for each in local
    ]
    assert {event.offset for event in events} == {-300, -240}
