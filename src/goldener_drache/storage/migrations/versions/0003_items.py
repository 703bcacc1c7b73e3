"""A household's items, what its devices have yet to be sent, and a place for each listed table."""

from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    items = op.create_table(
        "items",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.execute("INSERT INTO items SELECT owner, 'players', '', players FROM households")
    op.execute("INSERT INTO items SELECT owner, 'result', table_id, result FROM results")
    oldest_first = sa.text("SELECT owner, id, board FROM boards ORDER BY owner, created_at")
    for owner, boards in groupby(op.get_bind().execute(oldest_first).all(), lambda row: row.owner):
        # A board's place in the order goes into its JSON, unread, since it may be damaged.
        texts = {one.id: f'{{"born":[0,"{n:05}"],{one.board[1:]}' for n, one in enumerate(boards)}
        rows = [{"owner": owner, "kind": "board", "id": i, "content": t} for i, t in texts.items()]
        op.bulk_insert(items, rows)
    for name in ("households", "results", "boards"):
        op.drop_table(name)
    op.create_table(
        "unsent",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("partner", sa.String(24), primary_key=True),
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("mark", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )

    op.add_column("listings", sa.Column("place", sa.Double, nullable=False, server_default="0"))
    time = "SELECT updated_at FROM tables WHERE id = table_id"
    op.execute(f"UPDATE listings SET place = COALESCE(({time}), 0)")
    op.drop_index("listings_owner")
    op.create_index("listings_place", "listings", ["owner", "place"])
