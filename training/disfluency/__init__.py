"""The disfluency tagger's data and training."""
