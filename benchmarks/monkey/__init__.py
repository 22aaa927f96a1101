"""A crowd that tries every command, button and menu at random, through kills."""
