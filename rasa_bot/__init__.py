"""The application: command line, turn-taking, role-play files and their Rasa importer."""
