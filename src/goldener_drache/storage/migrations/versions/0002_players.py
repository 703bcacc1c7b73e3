"""Households with their players, and the results of their games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "households",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("players", sa.Text, nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(24), primary_key=True),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("is_final", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
