"""Alembic's migrations. The server runs them when it starts."""
