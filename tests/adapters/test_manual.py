import re
from pathlib import Path

import pytest

from goldener_drache.adapters.encoding import Encoding

MANUAL = (Path(__file__).parents[2] / "docs/program/research.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("heading", "printed"),
    [
        ("PettingZoo", "wins in round"),
        ("OpenSpiel", "1.0"),
        ("Many games at once", "(1024, "),
        ("Opponents and random set-ups", "['player_1']"),
    ],
)
def test_the_examples_run(heading, printed, capsys):
    exec(re.search(rf"## {heading}\s+```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
    assert printed in capsys.readouterr().out


def test_the_parts_are_listed_in_their_order_with_the_true_sizes():
    section = MANUAL.split("### Observations")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert re.findall(r"`(\w+)`", " ".join(cells)) == list(Encoding().shapes)
    assert all(f"{Encoding(players).size:,}" in section for players in range(2, 6))
