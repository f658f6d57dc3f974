"""A live conversation: hearing, turn-taking, Rasa, and the terminal."""
