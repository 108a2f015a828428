"""The review log, the scheduler, the queue and statistics."""
