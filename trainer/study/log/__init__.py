"""The log of everything that a learner has done.

An `event` becomes a checksummed `row` in the SQLite `store`, and is copied to the day's backup.
`logfile` carries it to another machine. The `seal` shows whether the store has been damaged while
it was closed, and `restore` recovers the event if so.
"""
