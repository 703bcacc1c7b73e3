"""`drache bench`: how fast the engine is on this machine."""

import sys
from typing import Annotated

import typer

_MAX_SECONDS = 600


def register(app: typer.Typer) -> None:
    app.command()(bench)


def bench(
    players: Annotated[int, typer.Option(min=2, max=5, help="The number of seats.")] = 2,
    seconds: Annotated[float, typer.Option(help="About how long each comparison runs.")] = 3,
) -> None:
    """Measure the kernel and the search on one core, each beside its baseline."""
    if not 0 < seconds <= _MAX_SECONDS:
        raise typer.BadParameter(f"use more than 0, up to {_MAX_SECONDS}", param_hint="--seconds")
    print("Loading the engine; the first time, it is compiled.", file=sys.stderr)
    from goldener_drache import engine

    engine.warm_up()
    from goldener_drache.arena import bench as measure

    memory = measure.memory(players, 1)  # first, before anything else has grown the process
    print(f"Classic board, {players} players, one core\n")
    for title, names, compare in (
        ("Random steps a second", ("kernel", "readable rules"), measure.steps),
        ("Simulations a second", ("search with the net", "uct"), measure.simulations),
    ):
        ours, baseline = compare(players, seconds)
        print(title)
        print(f"  {names[0]:<20}{ours:>12,.0f}  {ours / baseline:.2f} times the next")
        print(f"  {names[1]:<20}{baseline:>12,.0f}", flush=True)
    print("Memory in MB")
    print(f"  {'one-second search':<20}{(memory.ours - memory.baseline) / 1e6:>12.0f}")
    print(f"  {'whole process':<20}{memory.ours / 1e6:>12.0f}")
