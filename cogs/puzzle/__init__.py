"""`/pig daily`."""
