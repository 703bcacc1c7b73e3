"""`drache play` as a process on a real terminal."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from goldener_drache.records import read_record

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")

CLEAR = "\x1b[H\x1b[2J\x1b[3J"
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Terminal:
    def __init__(self, device, process):
        self.device, self.process, self.received = device, process, b""

    def answer(self, line, until):
        """Type a line, and return all that can be seen or scrolled back to at the next prompt."""
        start = len(self.received)
        if line is not None:
            os.write(self.device, f"{line}\n".encode())
        while until.encode() not in self.received[start:]:
            assert select.select([self.device], [], [], 30)[0], self.received
            self.received += os.read(self.device, 65536)
        return COLOUR.sub("", self.received.decode().rpartition(CLEAR)[2])


@contextmanager
def terminal(file, *seats, **environment):
    device, other_end = pty.openpty()
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    with subprocess.Popen(
        [sys.executable, "-m", "goldener_drache", "play", *seats, "--save", file],
        stdin=other_end,
        stdout=other_end,
        stderr=other_end,
        env=inherited | {"TERM": "xterm-256color"} | environment,
        # A test run in the background would pass on that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield Terminal(device, process)
        finally:
            process.kill()
            os.close(device)
            os.close(other_end)


def test_hand_overs_clear_the_secrets_and_ctrl_c_loses_nothing(tmp_path):
    annas, bens = "SW E W SE", "W SW E SE"
    curtain, prompt = "only you can see. ", "\n> "
    with terminal(tmp_path / "g", "Anna", "Ben") as screen:
        screen.answer(None, curtain)
        screen.answer("", prompt)
        assert annas not in screen.answer(f"N S {annas}", curtain)
        screen.answer("", prompt)
        assert bens not in screen.answer(f"N S {bens}", curtain)
        assert annas in screen.answer("", prompt)

        seen = screen.answer("move 2", curtain)
        assert "Anna lays S on f2" in seen
        assert annas not in seen
        assert bens not in seen
        seen = screen.answer("", prompt)
        assert "2) lightning" in seen
        assert annas not in seen
        assert bens in seen
        assert bens not in screen.answer("2", curtain)
        assert annas in screen.answer("", prompt)

        screen.process.send_signal(signal.SIGINT)
        assert annas not in screen.answer(None, "--resume")
        assert screen.process.wait(30) == 0
        assert b"48;5;220" in screen.received  # gold
    assert read_record((tmp_path / "g").read_bytes()).actions[2:] == ["move 2", "lightning"]


@pytest.mark.parametrize("environment", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_plain_output_where_there_is_no_colour(tmp_path, environment):
    with terminal(tmp_path / "g", **environment) as screen:
        assert ".  G  G  ." in screen.answer(None, "\n> ")
        assert b"\x1b" not in screen.received
