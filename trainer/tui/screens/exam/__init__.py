"""The screens of an exam: its plan, a mock paper, and that paper's results."""
