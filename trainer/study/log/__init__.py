"""The log of everything that a learner has done.

An `event` becomes a checksummed `row` in the SQLite `store`, and is copied to the day's backup.
`logfile` carries it to another machine, and `restore` recovers it if the store is damaged.
"""
