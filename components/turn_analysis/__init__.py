"""Joins the disfluency tagger and the grammar checker into one analysis of a turn."""
