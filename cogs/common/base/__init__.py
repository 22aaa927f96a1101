"""The cogs' base classes, and the router that brings interactions to them."""
