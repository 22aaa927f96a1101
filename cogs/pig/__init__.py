"""Pig in Discord: its commands, board, hints and reviews."""
