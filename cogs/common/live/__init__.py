"""The live board: one message for each game, kept true with as little noise as possible."""
