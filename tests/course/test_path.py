"""A learner who starts with nothing, and always takes the next step that is offered."""

from datetime import UTC, datetime, timedelta
from random import Random

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.marking.verdict import Verdict
from trainer.study.path.next_step import Read, Study, next_step
from trainer.study.path.reading import FINISHED, places
from trainer.study.queue.review import Review
from trainer.study.queue.turn import draw
from trainer.study.scheduling.progress import Progress


def walk(days):
    """The steps read and the cards met, in order, by someone who is never wrong."""
    now, met = datetime(2026, 3, 2, 12, tzinfo=UTC), []
    with Progress(Catalogue(), clock=lambda: now) as progress:
        while days:
            match next_step(progress):
                case Read(lesson, steps):
                    met += [("step", lesson.names[index + 1]) for index in steps]
                    progress.set_lesson_step(lesson.id, [*places(lesson), FINISHED][steps.stop])
                case Study(today):
                    sitting = Review(progress, (), Random(1), cards=today.cards)
                    while turn := sitting.next():
                        face = draw(turn)
                        for _ in face.prompts:
                            sitting.answer(face, "right", Verdict("correct", 1))
                        met.append(("card", face.card))
                case _:
                    now, days = now + timedelta(days=1), days - 1
    return list(dict.fromkeys(met))


def test_the_path_reaches_every_card_after_its_step_and_leaves_out_the_tools(course):
    met = walk(days=14)
    for name, generator in course.items():
        card = generator.card
        if "remedial" in card.tags:
            assert ("card", name) not in met
        else:
            assert met.index(("step", card.lesson)) < met.index(("card", name)), name
