"""Role-plays, and the feedback ladder that runs inside them."""
