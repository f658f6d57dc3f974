"""Grammatical errors in fluent words."""
