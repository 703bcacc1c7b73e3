"""The tests in this folder run on both databases."""

import os

import pytest

from tests.postgres import Postgres, find_programs
from tests.server.clients import ThreadServer


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    if request.param == "sqlite":
        return lambda: f"sqlite:///{tmp_path_factory.mktemp('tables') / 'tables.sqlite'}"
    return request.getfixturevalue("postgres").new_database


@pytest.fixture(scope="module")
def server(new_database):
    with ThreadServer(new_database()) as server:
        yield server
