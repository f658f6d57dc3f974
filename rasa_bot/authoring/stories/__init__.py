"""Rasa's own stories as role-plays, and role-plays as Rasa projects. Only `reader` leads to an import of Rasa."""
