"""The value of a detail that a learner said freely, and how the tutor says it back."""
