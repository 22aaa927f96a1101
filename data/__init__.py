"""Storage: two thin back ends under one set of queries and migrations."""
