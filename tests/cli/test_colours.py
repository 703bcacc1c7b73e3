import re
from importlib.resources import files

from goldener_drache import Game
from tests.cli.drache import drache

STYLES = (files("goldener_drache") / "web/css/board.css").read_text(encoding="utf-8")
LOOKS = re.findall(r"\.look-\d \{\s+--skin: #(\w+);", STYLES)
SKINS = [f"{skin * 2:.6}" for skin in LOOKS]  # fff is ffffff


def test_each_dragon_has_the_pages_colour_in_a_notebook():
    drawn = re.findall(r'r="9" fill="#(\w+)"[^>]*><text[^>]*>(\d)<', Game.new(5)._repr_svg_())
    assert drawn == list(zip(SKINS, "12345", strict=True))


def test_each_dragon_has_the_pages_colour_in_a_terminal(monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = drache("replay", "-", typed='[Players "5"]').out
    drawn = re.findall(r"48;2;(\d+);(\d+);(\d+)m (\d) ", shown)
    found = [(bytes(map(int, colour)).hex(), seat) for *colour, seat in drawn]
    assert found == list(zip(SKINS, "12345", strict=True))
