"""SQLite and PostgreSQL. Only `data.store` knows which is in use."""
