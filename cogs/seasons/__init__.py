"""Seasons that end by themselves, and `/records`."""
