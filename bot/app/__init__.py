"""The running program: its settings, its Discord client, and what it reports about itself."""
