"""What one channel's heavy work costs a player in another server."""
