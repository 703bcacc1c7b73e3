"""A game's decisions, each judged on what its seat knew at the time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from goldener_drache.coach.advice import Advice, advise
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import Action, parse_action
from goldener_drache.rules.game import Game, View

# Simulations. Every decision gets a first look, and nobody is blamed without a second. A win counts
# as thrown away only if the longest search finds no proof for the action that was played.
FIRST_LOOK = 8_000
SECOND_LOOK = 30_000
LAST_LOOK = 150_000

MISTAKE = 0.2  # the least that a mistake costs, as a part of an even chance (1 / players)
MISTAKES_SHOWN = 3  # for each seat

Kind = Literal["forced", "proven win", "missed win", "mistake", "sound"]


@dataclass(frozen=True)
class Decision:
    index: int  # among the game's actions, set-up included, from 0
    advice: Advice
    played: Verdict

    @property
    def cost(self) -> float:
        """The chance to win that the seat gave up."""
        return self.advice.chance(self.advice.best) - self.advice.chance(self.played)

    @property
    def kind(self) -> Kind:
        if self.played.win:
            return "proven win"
        if self.advice.best.win:
            return "missed win"
        if len(self.advice.verdicts) == 1:
            return "forced"
        return "mistake" if self.cost >= MISTAKE / self.advice.view.players else "sound"


def judge(view: View, action: Action) -> Decision:
    """A legal action of the viewer, after set-up."""

    def look(simulations: int) -> Decision:
        advice = advise(view, simulations)
        return Decision(len(view.position.events), advice, advice.of(action))

    decision = look(FIRST_LOOK)
    if decision.kind == "mistake":
        decision = look(SECOND_LOOK)
    if decision.kind == "missed win" and not decision.played.loss:
        decision = look(LAST_LOOK)
    return decision


def review(game: Game, actions: Iterable[str]) -> Iterator[Decision]:
    """Judge the actions that follow this game, one by one. Set-ups are not judged."""
    for action in map(parse_action, actions):
        before, game = game, game.play(action)
        if not before.position.in_setup:
            yield judge(before.view(before.to_act), action)


def last_chances(game: Game) -> tuple[float, ...] | None:
    """Each seat's chance after the last action; None in set-up. Nobody's win is shared by all."""
    if game.position.in_setup:
        return None
    if game.winner:
        return tuple(float(seat == game.winner) for seat in range(1, game.players + 1))
    if game.is_over:
        return (1 / game.players,) * game.players
    return advise(game.view(game.to_act), FIRST_LOOK).best.chances


def costliest(decisions: Sequence[Decision]) -> list[Decision]:
    """Every missed win and each seat's worst mistakes, in the order of the game."""
    kept = [decision for decision in decisions if decision.kind == "missed win"]
    counts: Counter[int] = Counter()
    for decision in sorted(decisions, key=lambda decision: -decision.cost):
        if decision.kind == "mistake" and counts[decision.advice.seat] < MISTAKES_SHOWN:
            counts[decision.advice.seat] += 1
            kept.append(decision)
    return sorted(kept, key=lambda decision: decision.index)
