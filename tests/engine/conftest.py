import pytest

from goldener_drache import engine


@pytest.fixture(autouse=True, scope="session")
def _compiled():
    """A child process compiles, so these tests run code that was loaded from the cache."""
    engine.warm_up()
