"""The store in SQLite or PostgreSQL. Internal; only the migrations promise anything."""
