"""The reviews done and the reviews to come, side by side, for home and the statistics."""

from rich.table import Table

from trainer.display.layout import grid
from trainer.study import statistics
from trainer.study.scheduling.progress import Progress
from trainer.tui.charts import by_day, calendar, titled

ACTIVITY_ROWS = 9
FORECAST_DAYS = 28
GAP = 4


def activity(progress: Progress, width: int) -> Table:
    """With an exam in sight, the forecast stops on its eve."""
    today, plan = progress.today(), progress.plan()
    days, last = FORECAST_DAYS, "4 weeks"
    if plan and 0 < plan.day - today <= days:
        days, last = plan.day - today, "exam"
    due = statistics.forecast(progress, days)
    half = max((width - GAP) // 2, FORECAST_DAYS)
    weeks = max((width - GAP - half) // 2 - 1, 2)
    done = calendar(statistics.calendar(progress), today, weeks, plan.day if plan else None)
    busiest = f"up to {max(due):,} a day" if any(due) else "nothing yet"
    coming = by_day(due, ACTIVITY_ROWS - 2, half, last)
    return grid([(titled("Reviews", done), titled("Coming due", coming, busiest))], GAP)
