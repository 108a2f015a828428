"""The screens on which a learner answers cards and follows lessons."""
