"""Instructors' files, as people and their tools save them, to rosters and answers.

In a form's export, `table` finds the header, and `columns` matches `Question 1` to a card. `roster`
finds each row's student, and `answers` gives one `AnswerRow` for each cell.
"""
