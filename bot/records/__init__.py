"""A finished game's record, its replay and its check."""
