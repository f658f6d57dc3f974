"""What a learner means by a turn, at a step of a role-play."""
