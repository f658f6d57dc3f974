"""The `uptake` command, and what it shows in a terminal."""
