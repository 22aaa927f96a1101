"""What every cog shares. Kept out of the extensions, which discord.py executes afresh."""
