"""What the build does to a folder, and its pins. `browser/test_app.py` runs what it builds."""

import re

import pytest

from app_builder import build, python, supplies

RELEASE = b'{"app":"goldener-drache"}'


def names(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def test_a_build_replaces_an_earlier_one_and_nothing_else(tmp_path):
    build.write({"release.json": RELEASE, "static-0123456789ab/old.js": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("dragons.example")
    build.write({"release.json": RELEASE, "static-ba9876543210/new.js": b""}, tmp_path)
    assert names(tmp_path) == {"CNAME", "release.json", "static-ba9876543210/new.js"}


@pytest.mark.parametrize("theirs", ["index.html", "python/thesis.py", "release.json"])
def test_somebody_elses_files_are_never_overwritten(tmp_path, theirs):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_text("mine")
    with pytest.raises(supplies.BuildError, match="is in the way"):
        build.build(tmp_path)
    assert names(tmp_path) == {theirs}
    assert (tmp_path / theirs).read_text() == "mine"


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
