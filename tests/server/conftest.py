import pytest

from harness.clients import ThreadServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ThreadServer(f"sqlite:///{tmp_path_factory.mktemp('server') / 'tables.sqlite'}") as server:
        yield server


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path / 'tables.sqlite'}"
