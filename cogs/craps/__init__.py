"""Craps in Discord: its commands, board and betting panel."""
