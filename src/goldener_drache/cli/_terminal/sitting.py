"""People and bots at one terminal, until the game ends or someone leaves."""

import os
import re
import shlex
import subprocess
from dataclasses import replace

from goldener_drache import bots
from goldener_drache.bots import STAND_IN
from goldener_drache.bots.bot import Bot, OwnBotFailed
from goldener_drache.cli._files import FileRefusal
from goldener_drache.cli._terminal import narration
from goldener_drache.cli._terminal.menu import HELP, Menu, menu
from goldener_drache.cli._terminal.save_file import SaveFile
from goldener_drache.cli._terminal.screen import Screen
from goldener_drache.cli._terminal.seating import PERSON
from goldener_drache.records import Record, Resignation, write_record
from goldener_drache.rules.actions import Action
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import plain, printable

RECAP = 12  # the most lines that are told again on a cleared screen
_QUIT = ("q", "quit", "exit", "save")


class Sitting:
    def __init__(
        self,
        record: Record,
        file: SaveFile,
        seed: int | None,
        seconds: float | None,
        own: dict[str, Bot],
    ) -> None:
        self._record, self._file, self._seed, self._seconds = record, file, seed, seconds
        self._screen = Screen()
        self._called = narration.names(record)
        self._bots = {n: own[name] for n, name in enumerate(record.levels, start=1) if name in own}
        self._shared = sum(not level for level in record.levels) > 1
        self._at_screen: int | None = None  # the seat whose secrets may be in sight
        self._log = [narration.sentence(e, self._called) for e in record.game.position.events]
        self._told: dict[int, int] = {}  # how much of the log each seat has had on its screen
        self._unsaved: FileRefusal | None = None

    def run(self) -> None:
        for seat in range(1, self._record.game.players + 1):
            self._bot(seat)  # a level that cannot play here is refused before anybody has begun
        self._file.save(self._record)
        self._screen.say(*narration.heading(self._record), f"Saving to {self._path()}.")
        try:
            self._screen.say("Type 'help' or 'quit' at any time.")
            if not self._shared:
                self._screen.say(*self._log[-RECAP:])
            for seat, level in enumerate(self._record.levels, start=1):
                if level and not self._bot(seat):
                    self._stand_in(seat, "an own bot plays only if the command names the seats")
            while self._record.ending is None:
                self._decide()
        except (EOFError, KeyboardInterrupt):
            self._screen.say("")
        finally:
            self._save()
        self._leave()

    def _decide(self) -> None:
        game = self._record.game
        seat = game.to_act
        assert seat
        if bot := self._bot(seat):
            try:
                self._play(bot.choose(game.view(seat)))
            except OwnBotFailed as failure:
                self._stand_in(seat, str(failure))
            return
        if self._shared and self._at_screen != seat:
            self._hand_over(seat)
        view = game.view(seat)
        offered = menu(view, self._called, self._seed_of(seat))
        self._screen.say("")
        self._screen.draw(view, self._called, offered.targets)
        self._screen.say("", *offered.lines())
        while not self._obey(seat, offered, self._ask(">")):
            pass
        self._told[seat] = len(self._log)

    def _bot(self, seat: int) -> Bot | None:
        resigned = any(resignation.seat == seat for resignation in self._record.resignations)
        level = self._record.levels[seat - 1] or (STAND_IN if resigned else None)
        if level in bots.BUILT_IN and seat not in self._bots:
            if level in bots.SEARCHING:
                self._screen.say(f"Preparing {level}. The very first time, this takes a while.")
                bots.warm_up(level)
            seed = self._seed_of(seat)
            self._bots[seat] = bots.create_bot(level, seed=seed, seconds=self._seconds)
        return self._bots.get(seat)

    def _stand_in(self, seat: int, cause: str) -> None:
        levels = list(self._record.levels)
        levels[seat - 1] = STAND_IN
        self._bots.pop(seat, None)
        self._record = replace(self._record, levels=tuple(levels))
        line = f"{STAND_IN} stands in for {self._called[seat - 1]}: {cause}"
        self._called = narration.names(self._record)
        self._tell(printable(line))

    def _seed_of(self, seat: int) -> int | None:
        return None if self._seed is None else self._seed * 10 + seat

    def _hand_over(self, seat: int) -> None:
        """A screen that everyone may see."""
        self._hide()
        self._screen.say(*self._log[self._told.get(seat, 0) :][-RECAP:], "")
        self._screen.draw(self._record.game.view(None), self._called)
        self._screen.say("")
        prompt = f"Hand over to {self._called[seat - 1]}. Press Enter when only you can see."
        while self._ask(prompt) in ("help", "?"):
            self._screen.say(HELP)
        self._at_screen = seat

    def _hide(self) -> None:
        if self._at_screen:
            self._screen.clear()
            self._at_screen = None
            if self._unsaved:
                self._screen.say(f"Not saved: {self._unsaved}")

    def _ask(self, prompt: str) -> str:
        answer = plain(self._screen.ask(prompt)).lower()
        if answer in _QUIT:
            raise EOFError
        return answer

    def _obey(self, seat: int, offered: Menu, answer: str) -> bool:
        """Whether the answer changed the game."""
        numbered = {str(number): action for number, action in enumerate(offered.choices, start=1)}
        if answer in ("help", "h", "?"):
            self._screen.say(HELP, "", *offered.lines())
        elif answer == "resign":
            return self._resign(seat)
        elif answer not in numbered and (not answer or answer.isdigit()):
            self._screen.say(f"Type {' or '.join(numbered)}, an action, 'help' or 'quit'.")
        else:
            if self._record.game.position.in_setup and re.match(r"[neswoz]{1,2}\b", answer):
                answer = "start " + answer.replace(",", " ")
            try:
                self._play(numbered.get(answer, answer))
            except Refusal as refusal:
                self._screen.say(f"No: {refusal}.")
            else:
                return True
        return False

    def _resign(self, seat: int) -> bool:
        if self._ask("Really resign? Type yes.") not in ("y", "yes"):
            return False
        record = self._record
        resignation = Resignation(seat, after=len(record.game.position.events))
        self._record = replace(record, resignations=(*record.resignations, resignation))
        self._hide()
        self._tell(narration.resignation(record, seat))
        return True

    def _play(self, action: Action | str) -> None:
        game = self._record.game.play(action)
        self._record = replace(self._record, game=game)
        self._tell(narration.sentence(game.position.events[-1], self._called))

    def _tell(self, line: str) -> None:
        self._save()
        self._log.append(line)
        self._screen.say(line)

    def _save(self) -> None:
        """A full disk must not end the game: every later action tries again."""
        path = self._file.path
        try:
            self._file.save(self._record)
        except FileRefusal as refusal:
            if not self._unsaved:
                self._screen.say(f"Not saved: {refusal}")
            self._unsaved = refusal
        else:
            self._unsaved = None
            if self._file.path != path:
                self._screen.say(f"The file was changed or removed. Saving to {self._path()}.")

    def _leave(self) -> None:
        record, screen = self._record, self._screen
        if record.ending:
            screen.say("")
            screen.draw(record.game, self._called)
            screen.say("", narration.result(record))
        else:
            self._hide()
        if self._unsaved:
            screen.say("Copy this record into a file to keep the game:", "", write_record(record))
            raise self._unsaved
        command = "replay" if record.ending else "play --resume"
        screen.say(f"Saved. To {'see it again' if record.ending else 'go on'}:")
        screen.say(f"  drache {command} {self._path()}{self._own_seats()}")

    def _own_seats(self) -> str:
        """A bot of one's own plays on only if the command names it again."""
        record = self._record
        if record.ending or {*record.levels} <= {None, *bots.BUILT_IN}:
            return ""
        seats = zip(record.levels, record.names, strict=True)
        return "".join(f" {_for_shell(level or name or PERSON)}" for level, name in seats)

    def _path(self) -> str:
        """The file's name as the shell takes it."""
        path = str(self._file.path)
        if path.startswith("-"):  # or it would be an option
            path = os.curdir + os.sep + path
        return _for_shell(path)


def _for_shell(word: str) -> str:
    return printable(subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word))
