"""What `scripts/play` makes of pip's answers. `scripts/check_install.py` really installs."""

import pytest

from scripts import environment

PINS = ["numba==1 ; python_version > '3'", "orjson==1", "rich==1"]
NO_WHEEL = "ERROR: No matching distribution found for {}\n"


@pytest.fixture
def link(tmp_path, monkeypatch):
    """The file that points Python to the source, in a folder that Windows would misread."""
    root = tmp_path / "Jürgen"
    monkeypatch.setattr(environment, "ROOT", root)
    monkeypatch.setattr(environment, "VENV", root / ".venv")
    link = root / ".venv/Lib/site-packages/_editable_impl_goldener_drache.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(root / "src"), encoding="utf-8")
    return link


def pip_refuses(monkeypatch, name, words):
    installed = []

    def pip_install(pins, *options):
        if any(pin.startswith(name) for pin in pins):
            return words.format(name)
        installed.extend(pins)
        return ""

    monkeypatch.setattr(environment, "pip_install", pip_install)
    return installed


@pytest.mark.parametrize("name", ["numba", "orjson"])
def test_a_compiled_package_without_a_wheel_is_left_out(link, monkeypatch, capsys, name):
    installed = pip_refuses(monkeypatch, name, NO_WHEEL)
    environment.install(PINS)
    assert sorted(installed) == [pin for pin in PINS if not pin.startswith(name)]
    assert ("Numba has no wheel" in capsys.readouterr().out) == (name == "numba")


@pytest.mark.parametrize(("name", "words"), [("numba", f"Retrying {NO_WHEEL}"), ("rich", NO_WHEEL)])
def test_any_other_failure_stops_the_installation(link, monkeypatch, name, words):
    pip_refuses(monkeypatch, name, words)
    with pytest.raises(SystemExit, match=f"found for {name}\nCould not install"):
        environment.install(PINS)


def test_the_source_is_found_by_a_path_in_ascii(link, monkeypatch):
    pip_refuses(monkeypatch, "nothing", "")
    environment.install(PINS)
    path = link.read_bytes().decode("ascii").strip()
    assert (link.parent / path).resolve() == (environment.ROOT / "src").resolve()
