"""The Pig knockout: its card, its threads, and setting up its matches."""
