"""Tables and boards in SQLite or PostgreSQL. Internal; only the migrations promise anything."""
