"""Setting and grading as whole processes, beside math-verify; and marking by hand."""

import asyncio
import csv
import logging
import random
import time
import zipfile
from fractions import Fraction
from itertools import chain, cycle, groupby

from tests.benchmarks.measure import COMMAND, Measurement, percentile, process
from tests.tui.terminal import Terminal
from trainer.classroom.assignment import AssignmentFolder, page_name
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.grading import Grading
from trainer.classroom.grade.hand_marking import HandMarking
from trainer.classroom.hand_in.answer_file import write_answers
from trainer.classroom.hand_in.sheet_data import read_sheet
from trainer.classroom.intake.answers import Guidance
from trainer.classroom.intake.table import read_table
from trainer.classroom.question import numbered
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.variants.generator import Generator
from trainer.system.workers import Workers
from trainer.tui.app import TrainerApp
from trainer.tui.screens.marking.screen import MarkingScreen

CARDS = ("coin/map", "gaussian/map", "diagnosis/positive")
QUIZ = (*CARDS, "coin/derivation", "self-test/between")
PEER_SAMPLE = 1000


def answers(count):
    """Each to its own variant: right as a fraction or a decimal, a named slip, wrong, or blank."""
    catalogue, chance = Catalogue(), random.Random(0)
    generators = [Generator(catalogue.card(name)) for name in CARDS]
    for n in range(count):
        variant = generators[n % len(CARDS)].draw(n)
        key = Fraction(variant.key(variant.card))
        slip = variant.evaluate(chance.choice(variant.card.mistakes).answer)
        typed = [key, f"{float(key):.3g}", slip, f"{chance.random():.2f}", ""]
        [response] = chance.choices(typed, [35, 30, 20, 12, 3])
        yield f"s{n // len(CARDS)}", variant.card.name, n, str(response), str(key)


def write(path, rows, third="seed"):
    with path.open("w", newline="") as file:
        file.write(f"student,card,{third},response\r\n")
        csv.writer(file).writerows(row[:4] for row in rows)
    return path


def peer_seconds(rows):
    """For one answer. It is handed the key, and its start-up is not counted."""
    from math_verify import parse, verify

    logging.disable(logging.WARNING)
    verify(parse("$1/7$"), parse("$0.5$"))
    start = time.perf_counter()
    for *_, response, key in rows:
        verify(parse(f"${key}$"), parse(f"${response}$"))
    return (time.perf_counter() - start) / len(rows)


def class_answers(quiz):
    """A third are right. The rest are another student's, so that later parts follow through."""
    record, catalogue = AssignmentFolder(quiz).load(), Catalogue()
    generators = [Generator(catalogue.card(name)) for name in record.cards]
    hands, chance = list(record.dealt.values()), random.Random(0)
    for n, student in enumerate(record.dealt):
        for generator, dealt in zip(generators, hands[n - bool(n % 3)], strict=True):
            variant = generator.draw(dealt.seed, dealt.values)
            for part in variant.card.asked:
                words = variant.expected(part).split()
                typed = chance.sample(words, 12) if part.type == "flash" else words
                yield (
                    student,
                    variant.card.name,
                    part.id * bool(variant.card.parts),
                    " ".join(typed),
                )


async def mark_seconds(file, quiz):
    """The median to save a mark and set out the next answer. Painting is not counted."""
    record, table = AssignmentFolder(quiz).load(), read_table(file, file.name, "utf-8")
    with Workers(1) as workers:
        grading = Grading(table, Catalogue(), record, None, Guidance(), workers)
        results = chain.from_iterable(grading.results(Decisions(None)))
        work = HandMarking(grading, results, Decisions(quiz / "decisions.jsonl"))
    screen = MarkingScreen(work)
    async with TrainerApp(lambda: screen).run_test() as pilot:
        await pilot.app.caught_up()
        taken = []
        for _ in range(20):
            start = time.perf_counter()
            screen.action_give(1.0)
            await screen.keep_up()
            taken.append(time.perf_counter() - start)
    return percentile(taken, 0.5)


def classes(folder):
    for size, cards in ((30, CARDS), (30, QUIZ), (300, QUIZ), (3000, (*CARDS, QUIZ[-1]))):
        roster, quiz = folder / "roster.csv", folder / f"quiz-{size}-{len(cards)}"
        roster.write_text("student\n" + "".join(f"s{n}\n" for n in range(size)))
        label = f"{size:,} students, {len(cards)} cards" + " with algebra" * (cards == QUIZ)
        took = process(COMMAND, "assign", *cards, "--roster", roster, "-o", quiz, repeat=1)
        yield Measurement("`assign`", label, *took)
        file = write(folder / "answers.csv", class_answers(quiz), "part")
        grade, repeat = (COMMAND, "grade", file, "--assignment", quiz), 3 if size == 30 else 1
        if size == 30:
            yield Measurement("`grade`", label, *process(*grade))
        took = process(*grade, "--reports", quiz / "reports", repeat=repeat)
        yield Measurement("`grade --reports`", label, *took)
        if QUIZ[-1] in cards:
            with Terminal(COMMAND, "mark", *grade[2:]) as terminal:
                seconds = terminal.wait_for("Tab changes", patience=120)
            yield Measurement("`mark`, launch to the first answer", label, seconds)
            yield Measurement("`mark`, one key", label, asyncio.run(mark_seconds(file, quiz)))


def answer_files(folder):
    """As Canvas downloads them: a ZIP file with one answer file for each student."""
    for size in (30, 300, 3000):
        roster, quiz = folder / "roster.csv", folder / f"quiz-{size}-4"
        roster.write_text("student\n" + "".join(f"s{n}\n" for n in range(size)))
        if not quiz.exists():
            process(COMMAND, "assign", *CARDS, QUIZ[-1], "--roster", roster, "-o", quiz, repeat=1)
        numbers = {
            (q.card, q.part): q.number for q in numbered(map(Catalogue().card, (*CARDS, QUIZ[-1])))
        }
        with zipfile.ZipFile(download := folder / f"submissions-{size}.zip", "w") as archive:
            for n, (student, own) in enumerate(groupby(class_answers(quiz), lambda row: row[0])):
                sheet = read_sheet(AssignmentFolder(quiz).students / page_name(student))
                responses = {numbers[card, part]: typed for _, card, part, typed in own}
                write_answers(folder / "answers.json", sheet, responses)
                archive.write(folder / "answers.json", f"{student}_{n}_{n}_{sheet.file_name}")
        grade = COMMAND, "grade", download, "--assignment", quiz, "--reports", quiz / "returned"
        took = process(*grade, repeat=1)
        yield Measurement("`grade --reports`", f"{size:,} answer files, 4 cards", *took)


def files(folder):
    rows = list(answers(100_000))
    each = peer_seconds(rows[:PEER_SAMPLE])
    for count in (1_000, 10_000, 100_000):
        file, out = write(folder / "answers.csv", rows[:count]), folder / f"marks-{count}.csv"
        took = process(COMMAND, "grade", file, "-o", out, repeat=1)
        yield Measurement("`grade`", f"{count:,} answers", *took, "math-verify", each * count)
        if count == 100_000:
            took = process(COMMAND, "grade", file, "--format=jsonl", "--since", out, repeat=1)
            yield Measurement("`grade --since`", f"{count:,} answers", *took)


def as_working(key):
    top, bottom = 3 * key.numerator, 3 * key.denominator
    return f"({top - 2} + 2)/{bottom}\n= {top}/{bottom}\n= {key}"


def styles(folder):
    """The course's other generators, in one style at a time. A third are another variant's key."""
    cards = (card for card in Catalogue().cards() if card.generator and card.name not in CARDS)
    numeric, algebraic = [], []
    for card in (card for card in cards if card.type == "math" and not card.parts):
        generator = Generator(card)
        keys = (generator.draw(seed).key(card) for seed in range(20))
        is_numeric = all(isinstance(key, int | Fraction) for key in keys)
        (numeric if is_numeric else algebraic).append(generator)
    for style, generators, count, typed in (
        ("fractions", numeric, 30_000, str),
        ("decimals", numeric, 30_000, lambda key: f"{float(Fraction(key)):.4g}"),
        ("three lines of working", numeric, 10_000, lambda key: as_working(Fraction(key))),
        ("algebra", algebraic, 3_000, str),
    ):
        rows = []
        for n, generator in zip(range(count), cycle(generators)):
            card = generator.card
            key, answered = (generator.draw(seed) for seed in (n, n if n % 3 else -n))
            exact = answered.key(card) if generators is numeric else answered.expected(card)
            rows.append((f"s{n}", card.name, n, typed(exact), key.expected(card)))
        file, each = write(folder / "answers.csv", rows), peer_seconds(rows[: count // 30])
        took = process(COMMAND, "grade", file, "-o", folder / "marks.csv", repeat=1)
        size = f"{count:,} answers to {len(generators)} cards, in {style}"
        yield Measurement("`grade`", size, *took, "math-verify", each * count)


def run(folder):
    yield from classes(folder)
    yield from answer_files(folder)
    yield from files(folder)
    yield from styles(folder)
