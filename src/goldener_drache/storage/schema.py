"""The schema as it is now. `migrations/` builds it, and a test holds the two together.

Times are seconds since 1970. Whatever people typed is inside JSON in plain ASCII, since
PostgreSQL's own types refuse some characters.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0004"

metadata = MetaData()


def _table_id() -> Column[str]:
    return Column(
        "table_id", String(24), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )


# The head of each log. All but the id can be worked out from the entries.
tables = Table(
    "tables",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("due_at", Double),  # when any process should see to a bot or a timer
    Column("summary", Text, nullable=False),  # for lists
)
_is_due = tables.c.due_at.is_not(None)
Index("tables_due", tables.c.due_at, sqlite_where=_is_due, postgresql_where=_is_due)

entries = Table(
    "entries",
    metadata,
    _table_id(),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("entry", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The tables that an owner key lists.
listings = Table(
    "listings",
    metadata,
    _table_id(),
    Column("owner", String(64), primary_key=True),
    Column("place", Double, nullable=False, server_default="0"),  # the highest is at the top
    Index("listings_place", "owner", "place"),
)

# All else that an owner key keeps: its players, boards and results. `Kind` in the ports lists them.
items = Table(
    "items",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("id", String(24), primary_key=True),
    Column("content", Text, nullable=False),
)

# What each of a household's devices has yet to be sent. `Unsent` in the ports says more.
unsent = Table(
    "unsent",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("partner", String(24), primary_key=True),
    Column("id", String(24), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("mark", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The notifications that are still to be sent. `Notification` in the ports says more.
outbox = Table(
    "outbox",
    metadata,
    _table_id(),
    Column("owner", String(64), primary_key=True),
    Column("occasion", String(16), primary_key=True),
    Column("id", String(24), nullable=False),
    Column("due_at", Double, nullable=False),
    Column("until", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("told", Text, nullable=False),  # the devices that have it, with spaces between
    Index("outbox_due", "due_at"),
)

# The seats that are connected to each of several processes.
presence = Table(
    "presence",
    metadata,
    Column("table_id", String(24), primary_key=True),
    Column("process", String(24), primary_key=True),
    Column("seats", String(5), nullable=False),  # one digit each
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False),
)
