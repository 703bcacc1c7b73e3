"""What the Dockerfile, compose.yaml and the host's page say to run, outside a container.

A free port on loopback stands for the container's network, and a folder for its volume.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import yaml
from websockets.asyncio.client import connect

from app_builder.supplies import ROOT
from harness.clients import HUMAN, OPEN, until
from harness.proxy import caddy
from harness.servers import free_port

DOCKERFILE = (ROOT / "Dockerfile").read_text()
GAME = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["game"]
KEY = "k" * 32


class Container:
    def __init__(self, folder, built, name):
        self.folder, self.port = folder, free_port()
        image = dict(re.findall(r"(DRACHE_\w+)=(\S+)", DOCKERFILE))
        self.data = folder / "volume"
        places = {"/app": str(built), GAME["volumes"][0].partition(":")[2]: str(self.data)}
        self.environment = {
            **os.environ,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            **{variable: places[path] for variable, path in image.items()},
            **{k: re.sub(r"\${DRACHE_NAME.*}", name, v) for k, v in GAME["environment"].items()},
        }
        self.new_volume()

    def new_volume(self):
        shutil.rmtree(self.data, ignore_errors=True)
        (self.data / "backup").mkdir(parents=True)

    def command(self, instruction):
        (listed,) = re.findall(rf"^{instruction} [^[]*(.*)", DOCKERFILE, re.M)
        return json.loads(listed.replace("8642", str(self.port)).replace("0.0.0.0", "127.0.0.1"))

    def is_healthy(self):
        check = self.command("HEALTHCHECK")
        return subprocess.run(check, env=self.environment, capture_output=True).returncode == 0

    @contextmanager
    def running(self):
        with subprocess.Popen(self.command("CMD"), env=self.environment, cwd=self.data) as process:
            try:
                until(self.is_healthy)
                yield
            finally:
                process.terminate()
        assert process.returncode == 0

    def follow(self, heading):
        """The commands under that heading, without what only enters the container."""
        manual = (ROOT / "docs/host/README.md").read_text()
        script = re.search(rf"### {heading}\n.*?```sh\n(.*?)```", manual, re.S)[1]
        script = re.sub(r"^docker compose (stop|up) .*", "", script, flags=re.M)
        script = re.sub(r"docker compose (exec|run) (-\S+ )*game", f"env -C {self.data}", script)
        assert "docker" not in script
        subprocess.run(["sh", "-ec", script], env=self.environment, cwd=self.folder, check=True)


def first_message(url, trust, token):
    """The threaded client reads and writes one TLS socket from two threads, and can hang there."""

    async def listen():
        async with asyncio.timeout(60), connect(url, ssl=trust, proxy=None) as socket:
            await socket.send(json.dumps({"token": token}))
            return await socket.recv()

    with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop
        return thread.submit(asyncio.run, listen()).result()


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")
def test_one_name_gives_the_app_and_its_games_over_https_and_a_backup_brings_them_back(
    built, tmp_path
):
    port = free_port()
    name = f"localhost:{port}"
    game = Container(tmp_path, built, name)
    with (
        caddy(tmp_path, port, {"game:8642": f"127.0.0.1:{game.port}"}) as trust,
        httpx.Client(base_url=f"https://{name}", verify=trust, trust_env=False) as client,
    ):
        client.headers["X-Owner-Key"] = KEY
        with game.running():
            assert "<html data-server " in client.get("/").text
            assert client.get("/api/server").json()["public_url"] == f"https://{name}"
            created = client.post("/api/tables", json={"seats": [HUMAN, OPEN]}).json()
            table = f"/api/tables/{created['id']}"
            invitation = client.get(f"{table}/invitation").json()
            assert invitation["url"] == f"https://{name}/#/table/{created['id']}"
            heard = first_message(f"wss://{name}{table}/socket", trust, created["token"])
            assert created["id"] in heard
            game.follow("Back up")
        assert not game.is_healthy()
        assert client.get(table).status_code == 502
        game.new_volume()
        game.follow("Restore")
        with game.running():
            assert created["id"] in client.get("/api/my/tables").text
    assert (tmp_path / "backup.tar").stat().st_mode & 0o077 == 0
    assert created["id"] not in (tmp_path / "caddy.log").read_text()


def test_a_browser_that_cannot_run_the_app_plays_on_the_server(visit, app_server):
    visitor = visit("rules")
    visitor.context.add_init_script("delete globalThis.WebAssembly")
    visitor.url = app_server.url
    visitor.go("")
    visitor.press("Play the computer")
    visitor.press("Ready")
    assert visitor.gets_a_turn()
