"""What outlasts a game: credits, standings and ratings, admins' changes, and privacy."""
