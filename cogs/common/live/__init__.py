"""The board task: making Discord show what is stored, with as little noise as possible."""
