"""Alembic runs this file. The caller supplies the connection, inside its transaction."""

from alembic import context

from goldener_drache.storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
