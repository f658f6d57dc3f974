"""Which of a step's answers a learner means."""
