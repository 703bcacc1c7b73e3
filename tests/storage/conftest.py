"""The tests in this folder run on both databases."""

import pytest

from harness.clients import ThreadServer


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    if request.param == "sqlite":
        return lambda: f"sqlite:///{tmp_path_factory.mktemp('tables') / 'tables.sqlite'}"
    return request.getfixturevalue("postgres_cluster").new_database


@pytest.fixture(scope="module")
def server(new_database):
    with ThreadServer(new_database()) as server:
        yield server
