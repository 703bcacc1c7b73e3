"""A lesson in words. The page has the same ideas in its own languages."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from goldener_drache.coach.ideas import Idea, IdeaCode
from goldener_drache.coach.lessons import Lesson, Line

IDEAS: dict[IdeaCode, str] = {
    "threat_overlooked": "{rival} reaches gold before {name} has another turn",
    "gold_in_reach": "{name} reaches gold in this turn",
    "blocked_stone": "{name} cannot fly {wind} from {field}: {obstacle} is in the way",
    "blocks_rival": "{rival} cannot fly {wind} from {field}: {obstacle} is in the way",
    "sheltered": "{rival} cannot blow {name} {wind} from {field}: {obstacle} is in the way",
    "stranded": "none of the next three stones takes {name} nearer to gold from {field}",
    "strands_rival": "none of the next three stones takes {rival} nearer to gold from {field}",
    "forced_move": "{name} has no choice but to fly dragon {dragon} {wind} from {field}",
    "forces_rival": "{rival} has no choice but to fly dragon {dragon} {wind} from {field}",
    "stone_handed_over": "{rival} picks up the {wind} stone on {field}",
    "stone_taken": "{name} picks up the {wind} stone on {field}",
    "stone_wasted": "the {wind} stone goes to {rival}, though it takes {name} nearer to gold",
    "push_missed": "the {wind} stone sets {rival} back",
    "lightning_drawn": "{rival} uses up a lightning card",
    "lightning_wasted": "{name} uses up a lightning card",
    "lightning_missed": "{rival} blows {name} {wind}, which lightning would stop",
    "storm_early": "{name} uses up a storm card",
    "storm_missed": "a storm gives {name} five moves",
    "path_to_gold": "the next stones of {name} make a path to gold: {fields}",
    "path_left_open": "the next stones of {rival} make a path to gold: {fields}",
    "open_spot": "more winds lead {name} nearer to gold from {field}",
    "tight_spot": "fewer winds lead {rival} nearer to gold from {field}",
    "rival_helped": "the {wind} stone brings {rival} nearer to gold",
    "lightning_needed": "{rival} has a lightning card less against the others",
}
_OBSTACLES = {"volcano": "a volcano", "dragon": "a dragon", "edge": "the edge"}


def taught(lesson: Lesson, called: Sequence[str]) -> Iterator[str]:
    """On a costly decision, whose worse line begins with the played action."""
    for name, label, line in (
        ("worse", "played", lesson.worse),
        ("better", "better", lesson.better),
    ):
        if line:
            yield f"  The {label} line{_length(line)}:"
            yield from _turns(line, called)
            ideas = (idea for idea in lesson.ideas if idea.line == name)
            yield from (f"    Idea: {_sentence(idea, lesson.seat, called)}." for idea in ideas)


def _length(line: Line) -> str:
    if not line.turns:
        return ""
    return " wins within one turn" if line.turns == 1 else f" wins within {line.turns} turns"


def _turns(line: Line, called: Sequence[str]) -> Iterator[str]:
    for mover, steps in groupby(line.steps, lambda step: step.event.mover):
        assert mover
        yield f"    {called[mover - 1]}: {'; '.join(str(step.action) for step in steps)}"
    if winner := line.steps[-1].after.winner:
        yield f"    {called[winner - 1]} wins."
    elif line.unseen:
        yield "    The next stone had not been seen."


def _sentence(idea: Idea, seat: int, called: Sequence[str]) -> str:
    return IDEAS[idea.code].format(
        name=called[seat - 1],
        rival=idea.seat and called[idea.seat - 1],
        dragon=idea.dragon,
        wind=idea.wind,
        field=next(iter(idea.fields), None),
        fields=", ".join(map(str, idea.fields)),
        obstacle=idea.obstacle and _OBSTACLES[idea.obstacle],
    )
