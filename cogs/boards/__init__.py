"""Boards turn state and events into cards. They do no I/O."""
