"""A throw-away PostgreSQL cluster on a free loopback port."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

import psycopg

from harness.servers import free_port


def find_programs() -> Path | None:
    """The folder of PostgreSQL's server programs. Debian keeps them off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Postgres:
    process: subprocess.Popen[Any]

    def __init__(self) -> None:
        programs = find_programs()
        if programs is None:
            raise RuntimeError("PostgreSQL is not installed")
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="drache-postgres-"))
        self._port = free_port()
        self._names = (f"drache{n}" for n in itertools.count())
        self._as_user: dict[str, Any] = {"cwd": self._folder}
        if os.name == "posix" and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self._folder, "postgres")
            self._as_user |= {"user": "postgres", "group": "postgres", "extra_groups": []}

    def new_database(self, settings: str = "") -> str:
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {settings}")
        return self._url(name)

    def start(self) -> None:
        command = [str(self._programs / "postgres"), "-D", "data", "-h", "127.0.0.1", "-k", ""]
        with (self._folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "-p", str(self._port)], stdout=log, stderr=log, **self._as_user
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                psycopg.connect(self._url("postgres")).close()
            except psycopg.OperationalError:
                time.sleep(0.05)
            else:
                return
        self.crash()
        raise RuntimeError(f"PostgreSQL did not start:\n{(self._folder / 'log').read_text()}")

    def crash(self) -> None:
        """Stop at once, with no checkpoint: the next start has to recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def __enter__(self) -> Self:
        initdb = [str(self._programs / "initdb"), "-D", "data", "-U", "drache", "-A", "trust"]
        options = ["--no-sync", "--locale=C", "--encoding=UTF8"]
        subprocess.run([*initdb, *options], check=True, capture_output=True, **self._as_user)
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def _url(self, name: str) -> str:
        return f"postgresql://drache@127.0.0.1:{self._port}/{name}"
