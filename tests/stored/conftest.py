import pytest


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def postgres(request):
    return None if request.param == "sqlite" else request.getfixturevalue("postgres_cluster")
