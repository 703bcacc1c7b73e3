"""Tables with their logs, owners' lists and boards, and presence."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("summary", sa.Text, nullable=False),
    )
    is_due = sa.text("due_at IS NOT NULL")
    op.create_index(
        "tables_due", "tables", ["due_at"], sqlite_where=is_due, postgresql_where=is_due
    )
    op.create_table(
        "entries",
        _table_id(),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table("listings", _table_id(), sa.Column("owner", sa.String(64), primary_key=True))
    op.create_index("listings_owner", "listings", ["owner"])
    op.create_table(
        "boards",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
    )
    op.create_index("boards_owner", "boards", ["owner"])
    op.create_table(
        "presence",
        sa.Column("table_id", sa.String(24), primary_key=True),
        sa.Column("process", sa.String(24), primary_key=True),
        sa.Column("seats", sa.String(5), nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )


def _table_id() -> sa.Column[str]:
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(24), table, primary_key=True)
