"""What grading writes: marks, the gradebook, feedback, the class report and changes."""
