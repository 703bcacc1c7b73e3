"""Before the server runs: its data folder, its owner key and its port. Quick to import."""

import errno
import hashlib
import http.client
import json
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

import platformdirs

from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import quoted
from goldener_drache.tables import tokens

DEFAULT_PORT = 8642
SPARE_PORTS = 10
PROBE_SECONDS = 3  # long enough for a server of ours that has only just been started


class CannotStart(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "port_busy": "port {port} is in use by another program: choose another with --port",
        "cannot_listen": "cannot listen on {host}, port {port}: {cause}",
        "running_locally": (
            "Goldener Drache is already running on port {port}, but not for that network: "
            "let the home network in under Invite in a game, or stop it with Ctrl+C and "
            "start it again. Its games are saved"
        ),
        "bad_public_url": (
            "--public-url must be like https://drache.example or http://example.org:8080/drache: "
            "in ASCII, with no user name, space, ? or #"
        ),
        "lan_and_host": "give --lan or --host, not both",
        "no_app": "{folder} holds no whole app: write one there with scripts/build-app",
        "app_of_other_edition": (
            "the app in {folder} is from another release than this server: "
            "build it again with scripts/build-app"
        ),
        "app_unreadable": "this user may not read {file}",
        "bad_bot": (
            "--bot must be like Mine=package.module:name, not '{text}'. The name is one word of "
            "at most 20 letters and digits"
        ),
        "bot_name_taken": "the name '{name}' is taken: give that bot another",
        "running_without": (
            "Goldener Drache is already running on port {port}, but not with that {option}: "
            "stop it with Ctrl+C and start it again. Its games are saved"
        ),
    }


def data_folder() -> Path:
    chosen = os.environ.get("DRACHE_DATA")
    if chosen:
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path raises for ~nobody)
    return platformdirs.user_data_path("goldener-drache", appauthor=False)


def default_database() -> str:
    from sqlalchemy import URL

    return URL.create("sqlite", database=str(data_folder() / "tables.sqlite")).render_as_string()


def owner_key_file() -> Path:
    return data_folder() / "owner.key"


def owner_key() -> str | None:
    """This machine's key, made at the first start. None if the data folder cannot keep one."""
    path = owner_key_file()
    try:
        if not path.exists() or len(path.read_bytes().strip()) < tokens.KEY_LENGTH:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.write_text(tokens.new_secret() + "\n")
        return path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None


def note_address(port: int, public_url: str | None) -> None:
    with suppress(OSError):
        (data_folder() / "last-port").write_text(f"{port}\n")
        (data_folder() / "last-public-url").write_text(f"{public_url or ''}\n")


def last_public_url() -> str | None:
    """The `--public-url` of the latest server with this data folder."""
    with suppress(OSError, ValueError):
        return (data_folder() / "last-public-url").read_text().strip() or None
    return None


def last_port() -> int:
    """Where the latest server with this data folder listened. It may have stopped since."""
    with suppress(OSError, ValueError):
        if 0 < (port := int((data_folder() / "last-port").read_text())) < 2**16:
            return port
    return DEFAULT_PORT


def instance(key: str | None, database: str | None) -> str:
    """The same for two starts that would serve the same games to the same owner."""
    return hashlib.sha256(f"{key or tokens.new_secret()} {database}".encode()).hexdigest()[:16]


def listen(host: str, port: int) -> socket.socket | None:
    """A listening socket, or None if the port is taken. Requests queue until the server runs."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Elsewhere than on Linux, a port can be bound for the network and for loopback at once.
        if sys.platform != "linux" and port and _answers(local_host(host), port):
            return None
        both = host == "::" and socket.has_dualstack_ipv6()
        bound = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (TypeError, UnicodeError):
        cause = "this is no host name"
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return None
        cause = (error.strerror or str(error)).partition(" (while")[0]
    else:
        # Connections inherit this. Without uvloop, nothing else would keep an answer from waiting.
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return bound
    raise CannotStart("cannot_listen", host=quoted(host), port=port, cause=cause) from None


def local_host(host: str) -> str:
    """Where a browser on this machine finds a server that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def running_at(host: str, port: int, expected: str) -> tuple[str, str | None, str | None] | None:
    """The host, public URL and app version of our own server, if that is what has this port."""
    connection = http.client.HTTPConnection(local_host(host), port, timeout=PROBE_SECONDS)
    try:
        connection.request("GET", "/api/server")
        about = json.loads(connection.getresponse().read(10_000))
        is_ours = about["instance"] == expected
        return (str(about["host"]), about.get("public_url"), about.get("app")) if is_ours else None
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
        return None
    finally:
        connection.close()


def _answers(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=0.1).close()
    except OSError:
        return False
    return True
