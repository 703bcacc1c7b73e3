from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import firefox, webkit
from tests.browser.base import PATIENCE_MS
from tests.browser.chromium import launch
from tests.browser.visitor import Visitor
from tests.servers import Server

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running in this thread, so it must end before other tests start.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--no-rate-limit") as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser context of its own. A console error fails the test."""
    visitors = []

    def open_page(path="", url=server.url, **options):
        visitors.append(Visitor(browser, url, **options))
        visitors[-1].go(path)
        return visitors[-1]

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.close()
    assert errors == []


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def anyone(request):
    """A visitor in each engine, who has yet to `start`. An error in the page fails the test."""
    if request.param == "chromium":
        launched = closing(Visitor(request.getfixturevalue("browser"), url=None))
    else:
        engine = {"firefox": firefox, "webkit": webkit}[request.param]
        if not engine.is_installed():
            pytest.skip(f"{request.param} is not installed: see docs/contributing.md")
        launched = engine.launch()
    with launched as visitor:
        yield visitor
        assert visitor.errors == []
