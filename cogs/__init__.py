"""Discord: commands, buttons, and the boards that answer them."""
