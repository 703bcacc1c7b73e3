import pytest

from tests.service import store_suite


@pytest.mark.parametrize("name", [name for name in vars(store_suite) if name.startswith("test_")])
def test_the_store(store, runner, name):
    runner.run(getattr(store_suite, name)(store))
