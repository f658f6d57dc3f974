"""Words, their analysis, and the analyser that joins the two models."""
