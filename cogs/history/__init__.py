"""Looking back on one's own games."""
