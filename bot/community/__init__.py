"""What outlasts a game: credits, standings, seasons, the daily puzzle, and privacy."""
