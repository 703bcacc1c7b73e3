"""Use case: what can be chosen here."""

from typing import TypedDict

from goldener_drache import bots, engine
from goldener_drache.records import MAX_BYTES
from goldener_drache.service.context import Service
from goldener_drache.tables import limits
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.handicaps import STEPS, CardsDocument, cards_document


class Limits(TypedDict):
    name_length: int
    round_limit: int
    timer_seconds: tuple[int, int]
    boards: int
    players: int  # of a household
    body_bytes: int


class About(TypedDict):
    levels: list[str]  # those that can play here: the ladder's, and then the older names
    has_engine: bool  # without it there are no hints and reviews either
    handicaps: list[CardsDocument]  # the steps, from none to the greatest
    limits: Limits


async def about(service: Service, caller: Caller) -> About:
    has_engine = engine.is_installed()
    return {
        "levels": [level for level in bots.LEVELS if has_engine or level not in bots.SEARCHING],
        "has_engine": has_engine,
        "handicaps": list(map(cards_document, STEPS)),
        "limits": {
            "name_length": limits.NAME_LENGTH,
            "round_limit": limits.ROUND_LIMIT,
            "timer_seconds": limits.TIMER_SECONDS,
            "boards": limits.BOARDS,
            "players": limits.HOUSEHOLD,
            "body_bytes": MAX_BYTES,
        },
    }
