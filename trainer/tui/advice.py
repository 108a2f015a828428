"""The next step of the path in words: what to do, and why."""

from typing import NamedTuple

from trainer.display.text import counted
from trainer.study.path.catching_up import AWAY, CatchUp, days_away
from trainer.study.path.next_step import NextStep, Polish, Read, Rest, Study
from trainer.study.queue.pacing import NEW_COST, mean_seconds
from trainer.study.scheduling.progress import Progress
from trainer.tui.days import day_text, minutes_text


class Advice(NamedTuple):
    what: str
    why: str
    key: str
    """What Enter does, in a word or two."""
    time: str = ""


def advise(progress: Progress, step: NextStep, next_due: int | None) -> Advice:
    match step:
        case Study():
            return _study(progress, step)
        case Read():
            return _read(step)
        case Polish(cards):
            why = "Nothing more is due, and these would add most to your expected score."
            return Advice(f"Polish {counted(len(cards), 'card')} for the exam", why, "Polish")
        case Rest(catching_up):
            if catching_up:
                why = f"{counted(catching_up.backlog, 'card')} can wait. {_pace(catching_up)}"
                return Advice("That is today's catching up done", why, "Practise")
            if (plan := progress.plan()) and plan.day == progress.today():
                return Advice("You are warmed up", "The exam is today. Good luck!", "Practise")
            due = f"More cards are due {day_text(next_due, progress.today())}. " if next_due else ""
            why = f"{due}Fresh problems or a mock exam leave your schedule alone."
            return Advice("Done for today", why, "Practise")


def _study(progress: Progress, step: Study) -> Advice:
    today, plan, behind = step.today, progress.plan(), step.catching_up
    due, new = len(today.again) + len(today.due), len(today.new)
    time = minutes_text((due + NEW_COST * new) * mean_seconds(progress) / 60)
    if behind:
        back = f"Welcome back after {behind.away} days. " if behind.returning else ""
        why = f"{back}{behind.backlog:,} due, the most at risk first. {_pace(behind)}"
        return Advice(f"Catch up with {counted(due, 'card')}", why, "Catch up", time)
    if plan and plan.day == progress.today():
        why = "The exam is today. These are your weakest, and then you are ready. Good luck!"
        return Advice(f"Warm up with {counted(due + new, 'card')}", why, "Warm up", time)
    if not due:
        why = "Nothing is due, and you have met what they build on."
        if plan:
            why = "Nothing is due, and these keep you on pace for the exam."
        return Advice(f"Study {counted(new, 'new card')}", why, "Study", time)
    what = f"Review {counted(due, 'card')}"
    if new:
        what += f", then study {new:,} new"
    why = "A review now, before you forget, makes the memory last."
    if not today.due:
        why = "You missed these today. One right answer puts each back on its way."
    elif plan and progress.today() > plan.last_new_day:
        why = "These are the last reviews before the exam, the most valuable first."
    elif plan and (away := days_away(progress)) >= AWAY:
        why = f"Welcome back after {away} days. The plan is paced afresh for the days left."
    return Advice(what, why, "Study", time)


def _read(step: Read) -> Advice:
    from trainer.display.markdown.render import inline  # most launches lead to no lesson

    lesson, steps = step.lesson, step.steps
    title, first = inline(lesson.title).plain, inline(lesson.steps[steps.start].title).plain
    span = f"Step {steps.stop}" if len(steps) == 1 else f"Steps {steps.start + 1} to {steps.stop}"
    why = f"{span} of {len(lesson.steps)} in “{title}”, then cards to test you."
    return Advice(f"Learn: {first}", why, "Learn")


def _pace(behind: CatchUp) -> str:
    if behind.days == 1:
        return "Today clears them all."
    length = f"in {behind.days} days" if behind.days else "over more than a month"
    return f"{behind.share:,} a day clears them {length}, and new cards wait till then."
