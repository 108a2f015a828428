"""The way from a student back to the instructor, with no server.

`sheet_data` is the part of the sheet `s1.html` that `trainer sit` reads. The browser, or the
terminal through `in_progress`, saves an `answer_file`.
`downloads` finds such files in a folder or a ZIP file, and
`submissions` checks each against the assignment and gives one `AnswerRow` for each box.
"""
