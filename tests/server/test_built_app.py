"""`serve --app`, with the real page and builder. A few bytes stand for the worker's Python."""

import json
import random
import shutil

import httpx
import pytest

from app_builder import build, python
from goldener_drache.server.built_app import BuiltApp
from goldener_drache.service.about import EDITION
from harness.clients import ThreadServer
from tests.cli.drache import drache

WORKER = {"game.zip": random.Random(1).randbytes(5000)}


def write_app(folder, worker=WORKER):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "notices", lambda: b"")
        build.write(build.app_files(python.files_in(python.PACKAGE / "web"), worker), folder)
    return json.loads((folder / "release.json").read_bytes())


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "app"


@pytest.fixture
def release(folder):
    return write_app(folder)


@pytest.fixture
def get(folder, release, database):
    with (
        ThreadServer(database, app=BuiltApp(folder)) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        yield client.get


def test_only_the_served_page_says_that_it_has_a_server(get, folder, release):
    assert "data-server" not in release["page"] + (folder / "index.html").read_text()
    page = get("/").text
    assert f'<html data-server data-app="{release["version"]}" data-edition="{EDITION}"' in page
    assert get("/index.html").text == page
    for address in ("release.json", f"{release['folder']}/release.json"):
        assert get(address).json() == release | {"page": page}
    assert get("/api/server").json()["app"] == release["version"]


def test_what_has_a_hash_is_cached_for_good_and_nothing_is_packed_twice(get, folder, release):
    worker = get(f"{release['folder']}/js/app/worker.js")
    assert worker.headers["content-security-policy"] == f"{build.POLICY}; frame-ancestors 'none'"
    assert worker.headers["content-encoding"] == "gzip"
    address = f"{release['python']['game.zip']}.packed"
    packed = get(address)
    assert packed.content == (folder / address).read_bytes()
    assert "content-encoding" not in packed.headers
    piece = get(address, headers={"Range": "bytes=4000-99999"})
    assert (piece.status_code, piece.content) == (206, packed.content[4000:])
    assert all("immutable" in answer.headers["cache-control"] for answer in (worker, packed))
    for address in ("", "release.json", "service-worker.js", "manifest.webmanifest"):
        assert get(address).raise_for_status().headers["cache-control"] == "no-cache"
    assert get("icons/icon.svg").content == (folder / "icons/icon.svg").read_bytes()
    gone = get("static-000000000000/js/main.js")
    assert (gone.status_code, gone.headers["cache-control"]) == (404, "no-cache")


def test_a_new_build_does_not_disturb_the_running_server(get, folder, release):
    assert write_app(folder, {"game.zip": b"newer"})["version"] != release["version"]
    assert get("release.json").json()["version"] == release["version"]
    get(f"{release['python']['game.zip']}.packed").raise_for_status()


@pytest.mark.parametrize("harm", ["gone", "cut short", "changed", "edition"])
def test_a_folder_that_cannot_be_served_is_refused_at_the_start(folder, release, harm, monkeypatch):
    if harm == "gone":
        shutil.rmtree(folder)
    elif harm == "cut short":
        (folder / "release.json").write_text(json.dumps({"app": build.MARK}))
    elif harm == "changed":
        (folder / release["folder"] / "js/main.js").write_text("")
    else:
        (folder / "release.json").write_text(json.dumps(release | {"edition": EDITION + 1}))
    monkeypatch.setenv("DRACHE_APP", str(folder))
    for command in (["serve"], []):
        status, _, said = drache(*command, "--no-browser", "--port", 0)
        assert status == 1
        assert ("build it again" if harm == "edition" else "holds no whole app") in said
