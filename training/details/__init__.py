"""Training the detail model."""
