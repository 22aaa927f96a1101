"""One script for each database format. Never edit one that has landed."""
