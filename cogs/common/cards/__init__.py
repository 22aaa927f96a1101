"""Messages as plain data: their components and custom ids, fitted to Discord's limits."""
