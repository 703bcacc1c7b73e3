"""The examples in the manual's pages on Python, files and the terminal do what they say."""

import doctest
import re
import shlex
from pathlib import Path

from goldener_drache import Board
from goldener_drache.records import parse_record, write_record
from tests.cli.drache import drache

DOCS = Path(__file__).parents[2] / "docs" / "program"


def examples(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def test_python_examples():
    # A blank line would end an example's output.
    text = "".join(examples("python.md", "pycon")).replace("\n\n", "\n<BLANKLINE>\n")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_format_examples():
    [board] = examples("formats.md", "board")
    full, bare = examples("formats.md", "record")
    assert parse_record(full).game.board == Board.parse(board)
    assert write_record(parse_record(full)) == full
    assert len(parse_record(bare).actions) == 3


def test_terminal_examples():
    for example in examples("terminal.md", "console"):
        line, _, output = example.partition("\n")
        echo, _, arguments = line.rpartition("drache ")
        typed = echo.split('"')[1] if '"' in echo else ""
        assert drache(*shlex.split(arguments), typed=typed).out == output
