import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from app_builder import build, python
from harness.browser.app_host import AppHost
from harness.browser.base import PATIENCE_MS
from harness.browser.chromium import Profile, launch, spare_the_processor
from harness.browser.regulars import Regulars
from harness.browser.visitor import PHONE, Visitor
from harness.servers import Server
from tests.browser import firefox, webkit
from tests.browser.app import READY, STORED

expect.set_options(timeout=PATIENCE_MS)
spare_the_processor()

# The page's files do not change during a run, so a tab need not ask for each of them again.
KEEP_FILES = """
from goldener_drache.server import guard
guard._FILES[:] = [*guard._ALWAYS, (b"cache-control", b"max-age=3600")]
"""


# Playwright keeps an event loop running in this thread, so it must end before other tests start.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), "--no-rate-limit")
    server.program = ("-c", KEEP_FILES + server.program[1])
    with server:
        yield server


@pytest.fixture(scope="package")
def regulars(browser, server):
    return Regulars(browser, server.url)


@pytest.fixture
def visit(regulars, server):
    """Opens the page in a browser context of its own. A console error fails the test."""
    visitors = []

    def open_page(path="", url=server.url, **options):
        visitors.append(regulars.take(url, **options))
        visitors[-1].go(path)
        return visitors[-1]

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        regulars.put_back(visitor)
    assert errors == []


@pytest.fixture(scope="package")
def running_firefox():
    with firefox.launch() as running:
        yield running


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def anyone(request):
    """A visitor in each engine, who has yet to `start`. An error in the page fails the test."""
    if request.param == "chromium":
        launched = closing(Visitor(request.getfixturevalue("browser"), url=None))
    elif not {"firefox": firefox, "webkit": webkit}[request.param].is_installed():
        pytest.skip(f"{request.param} is not installed: see docs/contributing.md")
    elif request.param == "firefox":
        launched = closing(firefox.FirefoxVisitor(request.getfixturevalue("running_firefox")))
    else:
        launched = webkit.launch()
    with launched as visitor:
        yield visitor
        assert visitor.errors == []


@pytest.fixture(scope="package")
def parts():
    """The page's files and the worker's."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("the app is built with Node, which is not installed")
    return python.files_in(python.PACKAGE / "web"), python.worker_files()


@pytest.fixture(scope="package")
def built(parts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRACHE_SERVER_URL", "https://drache.example")
        build.write(build.app_files(*parts), folder)
    return folder


@pytest.fixture(scope="package")
def app_server(built, tmp_path_factory):
    """Serves the app and the API from one origin."""
    folder = tmp_path_factory.mktemp("app-server")
    with Server(folder, "--no-rate-limit", "--app", str(built)) as running:
        yield running


@pytest.fixture(scope="package")
def installed(browser, built, tmp_path_factory):
    """A browser that was closed after one visit, and the address, whose server has gone since."""
    profile = tmp_path_factory.mktemp("profile")
    with AppHost(built) as host:
        visitor = Visitor(Profile(browser, profile), host.url)
        visitor.go("")
        visitor.sees("app-card", READY)
        visitor.until(f"async () => (await ({STORED})()).some(url => url.endsWith('snapshot'))")
        visitor.close()
    assert visitor.errors == []
    return profile, host


@pytest.fixture
def offline(browser, installed, tmp_path):
    """That browser started anew, at the first screen."""
    profile = shutil.copytree(installed[0], tmp_path / "profile", symlinks=True)
    visitor = Visitor(Profile(browser, profile), installed[1].url, PHONE)
    visitor.go("")
    yield visitor
    visitor.close()
    assert visitor.errors == []
