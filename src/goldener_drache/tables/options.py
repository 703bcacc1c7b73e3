"""How the people at a table have agreed to play."""

from dataclasses import dataclass

from goldener_drache.tables.limits import Seconds
from goldener_drache.tables.parsing import forbid_unknown_fields


@forbid_unknown_fields  # a mistyped option must not quietly leave a table without its timer
@dataclass(frozen=True)
class Options:
    """Requests, the log, documents and the page's types all take their options from this class.

    A new option needs a default that keeps the tables that were stored without it as they were.
    """

    memory_aid: bool = True
    open_holders: bool = False
    hints: bool | None = None  # None in a request: on for a person who is alone with bots
    lightning_seconds: Seconds | None = None
    turn_seconds: Seconds | None = None
