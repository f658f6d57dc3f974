"""Role-play files: finding, reading and checking them."""
