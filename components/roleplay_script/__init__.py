"""A role-play, and the ways through it."""
