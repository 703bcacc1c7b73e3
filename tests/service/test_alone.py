"""The service needs no server, no compiled library and no thread."""

import subprocess
import sys
from pathlib import Path

SCRIPT = """
import _thread, asyncio, sys, threading

for name in "numba numpy pydantic sqlalchemy fastapi starlette uvicorn orjson".split():
    sys.modules[name] = None  # importing it fails
threading.Thread.start = _thread.start_new_thread = None

from harness.homes import MemoryStore
from tests.service.people import BOT, HUMAN, Home, open_table, play_out

with asyncio.Runner() as runner:
    host = open_table(Home(MemoryStore(), runner), HUMAN, BOT, round_limit=3)
    end = play_out(host)
    record = host.do("open_record", file=host.do("record")["text"].encode())
    trial = host.do("trial", rows=["512345", "......", "..GG.."], players=2, games=3)
print(end["is_over"], len(record["actions"]) == end["step"], trial["games"])
"""


def test_a_table_and_a_trial_are_played_through_the_service_alone():
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=root).split() == [
        b"True",
        b"True",
        b"3",
    ]
