"""The log of everything that a learner has done.

An `event` becomes a `row` in the SQLite `store`, and is copied to the day's backup. `logfile`
carries it to another machine. If the disk damages it, the `database` notices as its page is read,
and `restore` recovers it.
"""
