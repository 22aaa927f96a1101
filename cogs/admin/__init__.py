"""`/admin`: a server's settings, credits and standings."""
