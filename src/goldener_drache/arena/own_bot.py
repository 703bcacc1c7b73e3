"""A user's own bot at a game with people. It runs in other processes, so it can harm no game.

Such a process runs this module. It gets pickled views, and answers each with one line of JSON.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from typing import IO

from goldener_drache.arena.entrants import create_entrant
from goldener_drache.arena.errors import MatchError, blamed
from goldener_drache.bots.bot import Fault, OwnBotFailed
from goldener_drache.rules.actions import Action
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import View
from goldener_drache.rules.text import quoted

START_SECONDS = 60  # a large library may have to be imported
DECISION_SECONDS = 10


class OwnBot:
    """`choose` raises `OwnBotFailed`. Threads that call it together each get a process."""

    def __init__(self, reference: str) -> None:
        self.reference = reference
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._all: set[_Process] = set()
        try:
            self._idle.put(self._start())
        except OwnBotFailed as failure:
            raise MatchError(
                "cannot_start", name=quoted(reference, 200), cause=str(failure)
            ) from None

    def choose(self, view: View) -> Action:
        try:
            process = self._idle.get_nowait()
        except Empty:
            process = self._start()
        text = self._answer(process, view, DECISION_SECONDS)
        self._idle.put(process)
        try:
            action = view.sample(Random()).play(text).history[-1]
        except Refusal as refusal:
            raise OwnBotFailed("illegal", f"it chose '{quoted(text)}', but {refusal}") from None
        assert isinstance(action, Action)
        return action

    def close(self) -> None:
        for process in list(self._all):
            process.kill()

    def _start(self) -> "_Process":
        process = _Process(self.reference)
        self._all.add(process)
        self._answer(process, None, START_SECONDS)
        return process

    def _answer(self, process: "_Process", view: View | None, seconds: float) -> str:
        try:
            return process.answer(view, seconds)
        except BaseException:
            self._all.discard(process)
            process.close()
            raise


class _Process:
    def __init__(self, reference: str) -> None:
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, reference],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # so that all it starts can be ended, and Ctrl-C is not for it
        )
        self._is_killed = False

    def answer(self, view: View | None, seconds: float) -> str:
        """Without a view, it only shows that it can make its bot."""
        asks, answers, line = self._popen.stdin, self._popen.stdout, b""
        assert asks
        assert answers
        limit = threading.Timer(seconds, self.kill)
        limit.daemon = True
        limit.start()
        with suppress(OSError):
            asks.write(pickle.dumps(view))
            asks.flush()
            line = answers.readline()
        limit.cancel()
        if self._is_killed:
            raise OwnBotFailed("slow", f"it gave no answer within {seconds} seconds")
        if not line.endswith(b"\n"):
            raise OwnBotFailed("error", "its process died")
        fault, text = json.loads(line)
        if fault:
            raise OwnBotFailed(fault, text)
        return str(text)

    def kill(self) -> None:
        self._is_killed = True
        if sys.platform == "win32":
            self._popen.kill()
        else:
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)

    def close(self) -> None:
        with suppress(OSError), self._popen:
            self.kill()


def _decide(reference: str, view: View | None) -> tuple[Fault | None, str]:
    """With a new bot, as for a level: one that remembered would know other seats' stones."""
    try:
        bot = create_entrant(reference, Random().getrandbits(32), None, None)
        with blamed(lambda error: OwnBotFailed("error", f"it raised {error}")):
            action: object = bot.choose(view) if view else ""
    except (MatchError, OwnBotFailed) as failure:
        return "error", str(failure)
    if isinstance(action, Action | str):
        return None, str(action)
    return "illegal", f"it returned {quoted(repr(action))}, which is no action or notation"


def _serve(reference: str) -> None:
    # The pipes are ours: what the bot prints goes to the log, and it finds nothing to read.
    asks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    views: SimpleQueue[View | None] = SimpleQueue()
    threading.Thread(target=_listen, args=[asks, views], daemon=True).start()
    while True:
        answer = _decide(reference, views.get())
        sys.stdout.flush()
        print(json.dumps(answer), file=answers, flush=True)


def _listen(asks: IO[bytes], views: SimpleQueue[View | None]) -> None:
    """The pipe closes when the game's process ends or is killed, whatever the bot is doing."""
    try:
        while True:
            views.put(pickle.load(asks))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve(sys.argv[1])
