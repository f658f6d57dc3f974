"""Trains and exports the shipped models. Not part of the wheel."""
