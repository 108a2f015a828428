"""Instructors' files, as people and their tools save them, to rosters and answers."""
