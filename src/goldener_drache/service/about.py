"""Use case: what differs from one machine to another."""

from typing import TypedDict

from goldener_drache import engine
from goldener_drache.service.context import Service
from goldener_drache.tables.callers import Caller


class About(TypedDict):
    has_engine: bool  # the levels that search, hints and reviews need it


async def about(service: Service, caller: Caller) -> About:
    return {"has_engine": engine.is_installed()}
