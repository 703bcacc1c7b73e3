"""A game's decisions, each judged on what its seat could see at the time."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal

from goldener_drache.coach.advice import Advice, advise
from goldener_drache.coach.natural import natural_actions
from goldener_drache.engine.findings import Verdict
from goldener_drache.records import Record
from goldener_drache.rules.actions import Action, parse_action
from goldener_drache.rules.game import Game
from goldener_drache.rules.sight import Sight
from goldener_drache.work import Work, finish

# Simulations. Every decision gets a first look, and nobody is blamed without a second. A win counts
# as thrown away only if the longest search finds no proof for the action that was played.
FIRST_LOOK = 8_000
SECOND_LOOK = 30_000
LAST_LOOK = 150_000

MISTAKE = 0.2  # the least that a mistake costs, as a part of an even chance (1 / players)
AS_GOOD = MISTAKE / 2  # an action that costs less is as good as the best

DecisionKind = Literal["forced", "proven win", "missed win", "mistake", "sound"]


@dataclass(frozen=True)
class Decision:
    index: int  # among the game's actions, set-up included, from 0
    advice: Advice
    played: Verdict
    stood_in: bool = False  # the computer took it in a person's place

    @property
    def cost(self) -> float:
        """The chance to win that the seat gave up."""
        return self.advice.chance(self.advice.best) - self.advice.chance(self.played)

    @property
    def kind(self) -> DecisionKind:
        if self.played.win:
            return "proven win"
        if self.advice.best.win:
            return "missed win"
        if len(self.advice.verdicts) == 1:
            return "forced"
        return "mistake" if self.cost >= MISTAKE / self.advice.view.players else "sound"

    @property
    def good(self) -> list[Verdict]:
        """The actions that are as good as the best. Only a proven win is as good as one."""
        advice, best = self.advice, self.advice.best
        if best.win:
            return [verdict for verdict in advice.verdicts if verdict.win]
        least = advice.chance(best) - AS_GOOD / advice.view.players
        return [
            verdict
            for verdict in advice.verdicts
            if advice.chance(verdict) > least and (best.loss or not verdict.loss)
        ]

    @property
    def natural(self) -> Verdict:
        """The best of the actions that first come to mind."""
        actions = natural_actions(self.advice.view)
        return next(verdict for verdict in self.advice.verdicts if verdict.action in actions)

    @property
    def gain(self) -> float:
        """What a real find was worth: a good action, where the natural one is a mistake. Or 0."""
        if self.played not in self.good:
            return 0
        gain = self.advice.chance(self.played) - self.advice.chance(self.natural)
        return gain if gain >= MISTAKE / self.advice.view.players else 0


def judge(
    game: Game, action: Action, sight: Sight, stood_in: Container[int] = ()
) -> Work[Decision]:
    """A legal action after set-up. `stood_in` has the indexes of those played for a person."""
    index = len(game.position.events)

    def look(simulations: int) -> Work[Decision]:
        advice = yield from advise(game, sight, simulations)
        return Decision(index, advice, advice.of(action), index in stood_in)

    decision = yield from look(FIRST_LOOK)
    if decision.kind == "mistake":
        decision = yield from look(SECOND_LOOK)
    if decision.kind == "missed win" and not decision.played.loss:
        decision = yield from look(LAST_LOOK)
    return decision


def review(record: Record) -> Iterator[Decision]:
    """Judge a record's actions one by one, with no pause. Set-ups are not judged."""
    game = record.game.restarted()
    for action in map(parse_action, record.actions):
        if not game.position.in_setup:
            yield finish(judge(game, action, record.sight, record.stood_in))
        game = game.play(action)


def last_chances(game: Game, sight: Sight) -> Work[tuple[float, ...] | None]:
    """Each seat's chance after the last action; None in set-up. Nobody's win is shared by all."""
    if game.position.in_setup:
        return None
    if game.winner:
        return tuple(float(seat == game.winner) for seat in range(1, game.players + 1))
    if game.is_over:
        return (1 / game.players,) * game.players
    return (yield from advise(game, sight, FIRST_LOOK)).best.chances
