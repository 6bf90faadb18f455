"""Finding posts in the encounters that one belongs to."""
