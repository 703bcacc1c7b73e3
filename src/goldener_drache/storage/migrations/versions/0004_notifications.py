"""The notifications that are still to be sent."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    of_table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "outbox",
        sa.Column("table_id", sa.String(24), of_table, primary_key=True),
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("occasion", sa.String(16), primary_key=True),
        sa.Column("id", sa.String(24), nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("told", sa.Text, nullable=False),
    )
    op.create_index("outbox_due", "outbox", ["due_at"])
