"""Caddy with the project's Caddyfile, on loopback and with a certificate of its own."""

import json
import os
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from harness.clients import until

CADDYFILE = Path(__file__).parent.parent / "Caddyfile"


@contextmanager
def caddy(folder, port, upstreams):
    """Serves `https://localhost:PORT`, and gives an SSL context that trusts it.

    `upstreams` says which address stands for each one in the file.
    """
    environment = os.environ | {"DRACHE_NAME": f"localhost:{port}"}
    environment |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    adapt = ["caddy", "adapt", "--config", CADDYFILE]
    text = subprocess.check_output(adapt, env=environment, text=True)
    for named, address in upstreams.items():
        assert f'"{named}"' in text
        text = text.replace(named, address)
    config = json.loads(text)
    (server,) = config["apps"]["http"]["servers"].values()
    server |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable_redirects": True}}
    config["apps"]["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
    assert config["apps"]["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    (folder / "caddy.json").write_text(json.dumps(config))

    def trust():
        with suppress(OSError, httpx.TransportError):
            root = folder / "caddy/pki/authorities/local/root.crt"
            context = ssl.create_default_context(cafile=root)
            httpx.head(f"https://localhost:{port}", verify=context, trust_env=False)
            return context

    run = ["caddy", "run", "--config", folder / "caddy.json"]
    with (
        (folder / "caddy.log").open("wb") as log,
        subprocess.Popen(run, env=environment, stderr=log) as process,
    ):
        try:
            yield until(trust)
        finally:
            process.kill()
