"""One interaction: whether it is let in, what it permits, and how it is answered."""
