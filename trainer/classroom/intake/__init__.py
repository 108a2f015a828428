"""Instructors' files, as people and their tools save them, to rosters and answers.

In Moodle's export, `table` finds the header, `sites` recognises the layout, and `columns` matches
`Response 1` to a card. `students` asks the `roster` whose each row is, `attempts` chooses among
that student's rows, and `typed` turns the cell `'-3` back into `-3`. `answers` then gives one
`AnswerRow` for each cell, and `attendance` keeps who is late or in doubt.
"""
