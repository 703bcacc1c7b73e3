"""What the build does to a folder, and its pins. `browser/test_app.py` runs what it builds."""

import re
import subprocess
import sys

import pytest

from app_builder import build, python, supplies
from app_builder.preloads import preloads

RELEASE = b'{"app":"goldener-drache"}'


def names(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def test_a_build_replaces_an_earlier_one_and_nothing_else(tmp_path):
    old = ["static-0123456789ab/old.js", "python/0123456789ab/game.zip.packed"]
    build.write({"release.json": RELEASE} | dict.fromkeys(old, b""), tmp_path)
    theirs = {"CNAME", "icons/club.png", "python/thesis.py", "static-illustration/map.png"}
    for name in theirs:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("mine")
    build.write({"release.json": RELEASE, "static-ba9876543210/new.js": b""}, tmp_path)
    assert names(tmp_path) == theirs | {"release.json", "static-ba9876543210/new.js"}


def test_a_file_is_no_folder_to_build_in(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(supplies.BuildError, match="notes is a file"):
        build.build(tmp_path / "notes")


def test_the_server_that_a_build_names_must_be_a_web_address(tmp_path, monkeypatch):
    monkeypatch.setenv("DRACHE_SERVER_URL", "drache.example")
    with pytest.raises(supplies.BuildError, match="must be like https://"):
        build.build(tmp_path)


@pytest.mark.parametrize(("folder", "said"), [("", "Usage:"), ("app", "built with Node 20")])
def test_the_script_refuses_before_it_installs_anything(tmp_path, folder, said):
    """An empty name is what a shell makes of a variable that is not set."""
    command = [sys.executable, supplies.ROOT / "scripts" / "build-app", folder]
    ended = subprocess.run(command, cwd=tmp_path, env={"PATH": ""}, capture_output=True, text=True)
    assert ended.returncode
    assert said in ended.stdout + ended.stderr
    assert names(tmp_path) == set()


@pytest.mark.parametrize("theirs", ["index.html", "python/thesis.py", "release.json"])
def test_somebody_elses_files_are_never_overwritten(tmp_path, theirs):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_text("mine")
    with pytest.raises(supplies.BuildError, match="is in the way"):
        build.build(tmp_path)
    assert names(tmp_path) == {theirs}
    assert (tmp_path / theirs).read_text() == "mine"


def test_a_screens_modules_are_all_named_ahead_but_not_those_that_it_loads_on_demand():
    start, *screens = preloads(python.files_in(python.PACKAGE / "web")).splitlines()
    (table,) = (links for links in screens if 'data-code="./table/screen.js"' in links)
    assert "js/lib/dom.js" in start
    assert "js/game/stage.js" in table
    assert "js/lib/dom.js" not in table
    assert "js/teach/rules.js" not in start + table


def test_no_shipped_code_imports_what_is_cut_from_the_standard_library():
    code = b"".join(python.own_files().values()).decode(errors="replace")
    imported = set(re.findall(r"^ *(?:import|from) (\w+)", code, re.M))
    assert "asyncio" in imported
    assert imported & set(python.UNUSED_STDLIB.split()) == set()


def test_the_app_has_the_servers_versions_of_its_packages():
    """All but NumPy, of which only one version is built for WebAssembly."""
    pins = set(re.findall(r"^(?!numpy)\S+==\S+", supplies.WHEEL_PINS.read_text(), re.M))
    assert pins
    assert pins <= set((supplies.ROOT / "requirements" / "play.txt").read_text().split())


def test_the_app_is_linked_by_the_linker_that_is_tested():
    app, dev = (supplies.ROOT / "requirements" / name for name in ("app.txt", "dev.txt"))
    assert app.read_text().splitlines()[-1] in dev.read_text().splitlines()


def test_a_template_literal_over_several_lines_is_refused_and_not_spoilt():
    assert build._bare("a.js", "// a ` alone\n  f(`\\``);") == "\nf(`\\``);"
    with pytest.raises(supplies.BuildError, match=r"a\.js, line 2: a template literal"):
        build._bare("a.js", "f();\nf(`one\n  two`);")
