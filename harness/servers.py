"""A real `drache serve` process on a free loopback port, with its own database and data folder."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Self


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """Use it in a `with`, or call `start` and `stop`. It starts again on the same port."""

    process: subprocess.Popen[bytes]
    program = ("-m", "goldener_drache")

    def __init__(self, folder: Path, *extra_args: str, database: str | None = None) -> None:
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = database or f"sqlite:///{self.data / 'tables.sqlite'}"
        self.environment = os.environ | {
            "DRACHE_DATA": str(self.data),
            "DRACHE_DATABASE": self.database,
        }
        self._log = folder / f"server-{self.port}.log"
        self.arguments = extra_args

    @property
    def log(self) -> str:
        """All that it has printed, in every run."""
        return self._log.read_text(encoding="utf-8")

    @property
    def owner_key(self) -> str:
        return (self.data / "owner.key").read_text().strip()

    def start(self) -> Self:
        command = [sys.executable, *self.program, "serve", "--database", self.database]
        command += ["--no-browser", "--port", str(self.port), *self.arguments]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        patience = 60.0  # in attempts and not by the clock, which runs on while a machine sleeps
        while self.process.poll() is None and patience > 0:
            try:
                direct.open(f"{self.url}/api/health", timeout=10).close()
            except OSError as error:
                patience -= 10 if isinstance(error, TimeoutError) else 0.02
                time.sleep(0.02)
            else:
                return self
        self.kill()
        raise RuntimeError(f"the server did not start:\n{self.log}")

    def stop(self) -> int:
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(timeout=20)
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()


WITHOUT_WHEELS = "import sys; sys.modules.update(httptools=None, orjson=None, uvloop=None)"

_AT_HOME = """
from goldener_drache import cli
from goldener_drache.server import addresses, launch
addresses.lan_addresses = lambda: (launch.data_folder() / "addresses").read_text().split()
cli.main()
"""


class ServerAtHome(Server):
    """More loopback addresses stand for its home networks, so no real one is ever let in."""

    program = ("-c", _AT_HOME)

    def move_to(self, *addresses: str) -> None:
        (self.data / "addresses").write_text(" ".join(addresses))

    def url_at(self, address: str) -> str:
        return f"http://{address}:{self.port}"
