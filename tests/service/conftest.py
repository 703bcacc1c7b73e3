"""The service's tests run on a store in memory.

The stores' contract, the merge and what races run on SQLite and PostgreSQL too, by `store`.
"""

import asyncio

import pytest

from goldener_drache.storage.database import Database
from goldener_drache.storage.engines import open_engine
from goldener_drache.storage.schema import metadata
from goldener_drache.storage.store import SqlStore
from harness.homes import MemoryStore
from tests.service.people import Home


@pytest.fixture(scope="session", params=["memory", "sqlite", "postgresql"])
def database_url(request, tmp_path_factory):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_cluster").new_database()
    return request.param == "sqlite" and f"sqlite:///{tmp_path_factory.mktemp('db') / 'db.sqlite'}"


@pytest.fixture
def runner():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture
def store(database_url, runner):
    if not database_url:
        yield MemoryStore()
        return
    database = Database(open_engine(database_url))
    with database.engine.begin() as db:
        for table in reversed(metadata.sorted_tables):
            db.execute(table.delete())
    yield SqlStore(database)
    runner.run(database.close())


@pytest.fixture
def any_board_counts(monkeypatch):
    """So that a rated game can be won in one move."""
    monkeypatch.setattr("goldener_drache.tables.stakes.has_shipped_board", lambda _: True)


@pytest.fixture
def home(runner):
    return Home(MemoryStore(), runner)


@pytest.fixture
def stored_home(store, runner):
    return Home(store, runner)
