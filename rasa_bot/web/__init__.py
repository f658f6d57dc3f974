"""The browser: a Rasa channel for learners, and the teacher's pages."""
