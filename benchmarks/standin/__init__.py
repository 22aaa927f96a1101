"""A small Discord on loopback, and the real processes that talk to it."""
