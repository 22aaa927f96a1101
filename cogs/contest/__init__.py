"""The Craps contest: its board, and its entrants' bets."""
