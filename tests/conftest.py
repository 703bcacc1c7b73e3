import gc
import inspect
import os
import sys

import pytest

from goldener_drache import bots
from tests import seeded

pytest.register_assert_rewrite("harness")

# Container images often set this, and then every process that a test starts compiles the package.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@pytest.fixture(scope="session", autouse=True)
def _seeded_bots():
    """At every table, in this process and in a server's own."""
    from harness.servers import Server

    bots.think, Server.program = seeded.think, ("-c", inspect.getsource(seeded))


def pytest_collection_finish():
    """Spare the garbage collector its walks over all the modules and tests."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    if terminalreporter.stats.get("failed"):
        again = f"The bots play the same games with DRACHE_TEST_SEED={seeded.SEED}."
        terminalreporter.write_line(again)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _never_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _never_skipped_in_ci((yield))


def _never_skipped_in_ci(report):
    """CI installs all that the tests need, so a skip there is a fault."""
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"Nothing is skipped in CI. {reason}"
    return report


@pytest.fixture(scope="session")
def postgres_cluster():
    from harness.postgres import Postgres, find_programs

    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as cluster:
        yield cluster
