"""Stored turns, and the reports made from them."""
