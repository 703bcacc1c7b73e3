"""The ideas that there are. docs/program/analysis.md says exactly what each one claims."""

from typing import Literal, NamedTuple, get_args

from goldener_drache.rules.board import Field
from goldener_drache.rules.stones import Wind

IdeaCode = Literal[
    "threat_overlooked",
    "gold_in_reach",
    "blocked_stone",
    "blocks_rival",
    "stranded",
    "strands_rival",
    "sheltered",
    "forced_move",
    "forces_rival",
    "stone_handed_over",
    "stone_taken",
    "stone_wasted",
    "push_missed",
    "lightning_drawn",
    "lightning_wasted",
    "lightning_missed",
    "storm_early",
    "storm_missed",
    "path_to_gold",
    "path_left_open",
    "open_spot",
    "tight_spot",
    "rival_helped",
    "lightning_needed",
]
IDEA_CODES: tuple[IdeaCode, ...] = get_args(IdeaCode)

LineName = Literal["better", "worse"]
Obstacle = Literal["volcano", "dragon", "edge"]


class Idea(NamedTuple):
    code: IdeaCode
    line: LineName  # in which it holds
    step: int  # it shows after so many of that line's steps
    turn: int  # both lines must be seen to the end of this one; 0 is that of the decision
    fields: tuple[Field, ...] = ()  # to point at
    stone: int | None = None  # to point at
    seat: int | None = None  # the rival whom it concerns
    dragon: int | None = None
    wind: Wind | None = None
    obstacle: Obstacle | None = None


class Cause(NamedTuple):
    """One thing in which two positions can differ."""

    part: Literal["field", "storms", "lightning", "stones"]
    seat: int | None = None


STONES = Cause("stones")  # of all seats together, since what one gains another loses


class Fact(NamedTuple):
    """An idea that holds. It is the point only if one of its causes matters."""

    idea: Idea
    causes: tuple[Cause, ...]
