"""The limits, which docs/program/http.md states, and the types that hold a value to them.

The log's entries have these types too, so a limit can be raised but never lowered.
"""

from typing import Annotated

from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.cards import CARDS
from goldener_drache.rules.game import MIN_PLAYERS
from goldener_drache.tables.parsing import Between, Length

BACKUP_BYTES = 600_000_000  # some 50,000 games of four. A backup is never written larger
HOUSEHOLD_BYTES = BACKUP_BYTES  # that a server takes in from the devices of one household
NAME_LENGTH = 40
ROUND_LIMIT = 300  # so that every game fits a record
TIMER_SECONDS = (1, 86_400)
MOST_DAYS = 14  # for a decision in a slow game
BOARDS = 200  # for each owner
HOUSEHOLD = 30  # players, for each owner
DEVICES = 30  # for each household
# What a merge may lead to. The players include deleted ones, and the characters are of their text.
MERGED = {"players": 400, "characters": 30_000_000, "boards": 10_000, "results": 200_000}
UNDOS = 300  # for each table
SEAT_REQUESTS = 100  # for each table: anyone with the invitation can make them
LOG_ENTRIES = 20_000  # for each table, not counting what it takes to finish the game

Name = Annotated[str, Length(NAME_LENGTH, is_name=True)]
Word = Annotated[str, Length(200)]  # an action, a level, a secret or a board's row
Actions = Annotated[list[Word], Length(MAX_ACTIONS)]
TurnActions = Annotated[list[Word], Length(10)]  # a turn has at most six
Rows = Annotated[list[Word], Length(100)]
BoardText = Annotated[str, Length(20_000)]
Count = Annotated[int, Between(0)]
Players = Annotated[int, Between(MIN_PLAYERS, MAX_PLAYERS)]
SeatNumbers = Annotated[list[Annotated[int, Between(1, MAX_PLAYERS)]], Length(MAX_PLAYERS)]
CardCount = Annotated[int, Between(0, CARDS)]
Look = Annotated[int, Between(1, MAX_PLAYERS)]  # which of the five drawings a dragon has
Rounds = Annotated[int, Between(1, ROUND_LIMIT)]
Days = Annotated[int, Between(1, MOST_DAYS)]
Seconds = Annotated[float, Between(*TIMER_SECONDS)]
