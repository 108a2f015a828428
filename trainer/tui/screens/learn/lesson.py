"""The screen of a whole lesson, which ends by offering its cards."""

from trainer.tui.screens.learn.lesson_steps import LessonStepsScreen


class LessonScreen(LessonStepsScreen):
    async def action_review(self) -> None:
        from trainer.study.queue.review import Review
        from trainer.tui.screens.learn.study import StudyScreen

        sitting = Review(self.progress, self.lesson.cards)
        await self.app.push_screen(StudyScreen(self.progress, sitting))

    async def action_practise(self) -> None:
        from trainer.study.queue.practice import Practice
        from trainer.tui.screens.learn.study import StudyScreen

        sitting = Practice(self.progress, self.lesson.cards)
        await self.app.push_screen(StudyScreen(self.progress, sitting))
