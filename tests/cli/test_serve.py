import asyncio
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import webbrowser

import psutil
import pytest
import segno
from starlette.applications import Starlette

from goldener_drache import engine
from goldener_drache.server import addresses, launch, process
from harness.clients import HUMAN, OPEN, START, Person, ok, open_table, pair, refused, until
from harness.servers import Server, free_port
from tests.cli.drache import drache


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The pages that the command opens in a browser."""
    pages = []
    monkeypatch.setenv("DRACHE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DRACHE_DATABASE", raising=False)
    monkeypatch.setattr(webbrowser, "open", pages.append)
    monkeypatch.setattr(launch, "DEFAULT_PORT", free_port())
    return pages


@pytest.fixture
def served(monkeypatch):
    """The settings with which the command would have gone on to serve."""
    runs = []

    def run(listener, engine, settings, ready):
        ready()
        runs.append(settings)
        engine.dispose()

    monkeypatch.setattr(process, "run", run)
    return runs


@pytest.fixture
def taken():
    """A port on which another program listens and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def test_plain_drache_opens_the_page_with_the_same_key_each_time(opened, served, tmp_path):
    for count in (1, 2):
        outcome = drache()
        until(lambda count=count: len(opened) == count)
    key = (tmp_path / "data" / "owner.key").read_text().strip()
    assert opened == [f"http://127.0.0.1:{launch.DEFAULT_PORT}/#key={key}"] * 2
    assert key not in outcome.out
    assert (served[0].host, served[0].rate_limit) == ("127.0.0.1", True)
    if os.name == "posix":
        for name in ("owner.key", "tables.sqlite"):
            assert (tmp_path / "data" / name).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["a b%41#c", "ä?x=1"][: 2 if os.name == "posix" else 1])
def test_the_data_folder_may_have_any_name(opened, served, tmp_path, monkeypatch, name):
    monkeypatch.setenv("DRACHE_DATA", str(tmp_path / name))
    assert drache("--no-browser").status == 0
    assert (tmp_path / name / "tables.sqlite").stat().st_size


def test_lan_prints_the_address_and_its_code(opened, served, monkeypatch):
    listen = launch.listen
    monkeypatch.setattr(launch, "listen", lambda host, port: listen("127.0.0.1", port))
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20", "10.42.0.1"])
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    outcome = drache("--lan", "--no-browser")
    assert f"open http://192.168.1.20:{launch.DEFAULT_PORT}" in outcome.out
    assert f"try http://10.42.0.1:{launch.DEFAULT_PORT}" in outcome.out
    assert "firewall" in outcome.out
    code = [line for line in outcome.out.splitlines() if "\u2588" in line or "\u2580" in line]
    assert len(code) > 12
    assert all(line.startswith("\x1b[38;5;231;48;5;16m") for line in code)  # white on black
    assert (served[0].host, opened) == ("0.0.0.0", [])


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("https://drache.example/", "https://drache.example"),
        (" HTTP://example.org:8080/games/drache/ ", "http://example.org:8080/games/drache"),
        ("http://[2001:db8::1]:81", "http://[2001:db8::1]:81"),
    ],
)
def test_a_public_url_is_for_strangers_and_the_owner_stays_on_loopback(opened, served, given, kept):
    assert f"lead to {kept}\n" in drache("--public-url", given).out
    assert (served[0].public_url, served[0].host) == (kept, "127.0.0.1")
    assert until(lambda: opened)[0].startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    "url",
    [
        *("", "drache.example", "ftp://drache.example", "https://", "https://[::1", "https://ä.de"),
        *(f"https://x{end}" for end in (":0", ":99999", "/?a", "/#/", "/a b", "\ny", "/a" * 200)),
        "https://me:hunter2@drache.example",
    ],
    ids=lambda url: url[:20],
)
def test_a_public_url_that_links_cannot_start_with_is_refused(opened, served, url):
    outcome = drache("serve", "--public-url", url)
    assert (outcome.status, served) == (1, [])
    assert "like https://drache.example" in outcome.error
    assert "hunter2" not in outcome.error


def test_every_link_has_the_public_url(opened, served, tmp_path):
    public = "https://home.example/drache"
    with Server(tmp_path, "--public-url", public) as server:
        host = open_table(server, HUMAN, OPEN)
        invitation = f"{public}/#/table/{host.table}"
        for headers in ({}, {"Host": "tunnel.example", "X-Forwarded-Prefix": "/other"}):
            link = ok(host.request("GET", "/invitation", headers))
            assert (link["url"], link["reachable"]) == (invitation, True)
        assert link["qr"] == segno.make_qr(invitation).svg_data_uri(scale=6, light="white")
        assert ok(host.post("/seats/1/link"))["url"].startswith(f"{invitation}?claim=")
        seat_link = ("tables", "link", host.table, 1)
        assert drache(*seat_link).out.startswith(f"{invitation}?claim=")
        assert drache(*seat_link, "--url", server.url).out.startswith(server.url)

        again = ("serve", "--no-browser", "--port", server.port, "--database", server.database)
        assert public in drache(*again).out
        assert "not with that --public-url" in drache(*again, "--public-url", f"{public}2").error
    drache("--no-browser")
    assert drache(*seat_link).out.startswith("http://127.0.0.1:")


def test_plain_drache_and_drache_serve_have_the_same_settings(opened, served):
    drache("--no-browser")
    drache("serve", "--no-browser")
    assert served[0] == served[1]


def test_a_missing_engine_is_said_at_the_start(opened, served, monkeypatch):
    assert "Numba" not in drache("--no-browser").out
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    assert "need Numba" in drache("--no-browser").out


def test_windows_gets_the_loop_that_outlives_a_reset_connection(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        config = process.configure(Starlette())
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_logging_does_not_wait_for_a_blocked_console():
    code = """if True:
        import logging, sys, threading
        from goldener_drache.server import process
        free = threading.Event()
        class Console:
            def write(self, text): free.wait(); print(text, end="")
            def flush(self): pass
        sys.stderr = Console()
        with process._logging():
            logging.warning("selected")
            free.set()
    """
    said = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60)
    assert said.endswith(" WARNING selected\n")


def test_a_busy_port_gets_a_plain_message(opened, served, taken, monkeypatch):
    monkeypatch.setattr(launch, "PROBE_SECONDS", 0.1)
    outcome = drache("serve", "--port", taken)
    assert (outcome.status, opened) == (1, [])
    assert f"port {taken} is in use" in outcome.error
    monkeypatch.setattr(launch, "DEFAULT_PORT", taken)
    listen = launch.listen
    monkeypatch.setattr(launch, "listen", lambda host, n: listen(host, n if n == taken else 0))
    assert f"Port {taken} is in use by another program, so this is port" in drache().out


@pytest.mark.parametrize(
    ("database", "words"),
    [
        ("sqlite:///{tmp}", "unable to open"),
        ("sqlite:///{tmp}/text/tables.sqlite", "cannot use the database"),
        ("sqlite:///{tmp}/text", "not a database"),
        ("sqlite://", "sqlite:///FILE"),
        ("sqlite://home/{tmp}/new/games.db", "sqlite:///FILE"),
        ("postgresql://127.0.0.1/games?port=a,b", "sqlite:///FILE"),
        ("games.db", "sqlite:///FILE"),
        ("mysql://me:hunter2@127.0.0.1/games", "sqlite:///FILE"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/games", "me@127.0.0.1"),
    ],
)
def test_an_unusable_database_gets_a_plain_message(opened, served, tmp_path, database, words):
    (tmp_path / "text").write_text("Dear diary, " * 100)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = database.format(tmp=tmp_path, port=closed.getsockname()[1])
        outcome = drache("serve", "--database", url)
    assert (outcome.status, opened, served) == (1, [], [])
    assert words in outcome.error
    assert "hunter2" not in outcome.error
    assert len(outcome.error.splitlines()) == 1
    assert not (tmp_path / "new").exists()


def test_a_host_that_is_no_name_gets_a_plain_message(opened, served, monkeypatch):
    monkeypatch.setattr(launch, "last_port", lambda: pytest.fail("that may be another machine"))
    assert "no host name" in drache("serve", "--host", "é" * 70).error


def test_a_tilde_that_names_no_user_is_part_of_the_name(opened, served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os.path, "expanduser", str)  # Windows would guess a home
    monkeypatch.setenv("DRACHE_DATA", "~games")
    assert drache("--no-browser").status == 0
    assert (tmp_path / "~games" / "tables.sqlite").exists()


def test_a_read_only_database_is_noticed_at_the_start(opened, served, monkeypatch):
    assert drache("--no-browser").status == 0
    connect = sqlite3.dbapi2.connect  # a file's mode would not stop root
    monkeypatch.setattr(
        sqlite3.dbapi2, "connect", lambda path, **more: connect(f"file:{path}?mode=ro", uri=True)
    )
    assert "readonly" in drache().error


def test_a_real_process_from_start_to_stop(opened, tmp_path):
    with Server(tmp_path) as server:
        host = open_table(server, HUMAN | {"name": "\x1b[2JAnna"}, OPEN, key=server.owner_key)
        guest = host.invite()
        link = ok(guest.post("/seats/2/link"))["url"]

        again = ("serve", "--port", server.port, "--database", server.database)
        outcome = drache(*again)
        assert (outcome.status, "already running" in outcome.out) == (0, True)
        assert until(lambda: opened) == [f"{server.url}/#key={server.owner_key}"]
        assert server.url in drache("serve", "--no-browser", *again[3:]).out
        assert drache("tables", "link", host.table, 1).out.startswith(server.url)
        assert "is in use" in drache(*again[:3]).error  # that would be another database
        assert "not for that network" in drache(*again, "--lan").error

        ok(host.act(1, START))
        server.kill()
        server.start()
        assert Person(server, host.table, server.owner_key).see(1)["seats"][0]["ready"]
        with guest.socket(seat=2) as open_socket:
            open_socket.next()
            status = server.stop()
    if os.name == "posix":
        assert status == 0
        assert "Stopped" in server.log
    assert host.table[:8] in server.log
    secrets = host.table, host.token, guest.token, server.owner_key, link.partition("=")[2]
    for unwanted in (*secrets, "Traceback", "\x1b"):
        assert unwanted not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_full_disk_refuses_actions_and_play_resumes(tmp_path):
    with Server(tmp_path) as server:
        host, _ = pair(server)
        limited = psutil.Process(server.process.pid)
        usual = limited.rlimit(psutil.RLIMIT_FSIZE)
        limited.rlimit(psutil.RLIMIT_FSIZE, (2000, usual[1]))
        assert refused(host.act(1, "storm")) == (503, "storage_full")
        assert refused(host.get("/api/health")) == (503, "storage_full")
        assert host.see()["step"] == 2
        limited.rlimit(psutil.RLIMIT_FSIZE, usual)
        ok(host.get("/api/health"))
        host.play("storm")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    assert "Traceback" not in server.log


def test_serving_imports_neither_the_compiler_nor_the_migrations():
    code = (
        "import sys, goldener_drache.server.process; print({'numba', 'alembic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
