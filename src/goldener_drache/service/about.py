"""Use case: what differs from one machine to another."""

from typing import TypedDict

from goldener_drache import engine
from goldener_drache.service.context import Service
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables.callers import Caller

# Raised with each release whose documents or stored formats differ from the one before.
EDITION = 1


class About(TypedDict):
    has_engine: bool  # the levels that search, hints and reviews need it


@use_case("GET", "server")
async def about(service: Service, caller: Caller) -> About:
    return {**service.identity, "has_engine": engine.is_installed()}


class OwnBots(TypedDict):
    names: list[str]  # each can be given as a seat's level


@use_case("GET", "bots", needs_server=True)
async def own_bots(service: Service, caller: Caller) -> OwnBots:
    return {"names": [*service.tables.autoplay.own_bots]}
