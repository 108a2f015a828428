"""Assignments, answer files, the gradebook and the class report."""
