"""The way in: `/play`, and the same card for a server that the bot has just joined."""
