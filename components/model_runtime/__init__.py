"""Where files live, and how models are downloaded and run."""
