"""`drache train`: teach a value net by self-play."""

import sys
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import typer

from goldener_drache.cli._files import Force, need_room, writing
from goldener_drache.cli.match import INTERRUPTED

if TYPE_CHECKING:
    from goldener_drache.engine.training.exam import Point
    from goldener_drache.engine.training.run import Run

_CURVE_POINTS = 20
_CHECKPOINT_SECONDS = 30
_BAR_WIDTH = 40


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    players: Annotated[int, typer.Option(min=2, max=5, help="The number of seats.")] = 2,
    games: Annotated[
        int, typer.Option(min=1, max=10**12, help="The number of games to learn from.")
    ] = 500_000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 1,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="By default, N-players.npz."),
    ] = None,
    force: Force = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the checkpoint beside FILE.")
    ] = False,
    start: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Weights to train further."),
    ] = None,
    simulations: Annotated[
        int,
        typer.Option(min=0, max=10_000, help="Search each action of self-play. It is far slower."),
    ] = 0,
    rival: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Weights to play against too. It may be repeated."
        ),
    ] = None,
) -> None:
    """Train the net of level4 to level10 by self-play, and print its learning curve."""
    from goldener_drache import engine

    engine.warm_up()
    from goldener_drache.engine.net.weights import Weights, WeightsError
    from goldener_drache.engine.training.run import Plan, Run

    out = out or Path(f"{players}-players.npz")
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    weights = Weights.load_for(players, start) if start else None
    rivals = tuple(Weights.load_for(players, path) for path in rival or ())
    run = Run(Plan(players, games, seed, simulations, weights, rivals))
    need_room(out, force)
    if resume:
        run.restore(checkpoint)
    elif checkpoint.exists():
        raise WeightsError("unfinished", path=str(checkpoint))
    else:
        run.save(checkpoint)  # a folder that cannot be written should fail now, not in an hour
    try:
        _train(run, checkpoint)
    except KeyboardInterrupt:
        print(f"Stopped. Add --resume to go on from {checkpoint}.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    while out.exists() and not force:  # another run has taken the name meanwhile
        out = out.with_stem(f"{out.stem}_2")
    with writing(out, force=force) as draft:
        run.weights().save(draft)
    checkpoint.unlink()
    print(f"Wrote {out}")


def _train(run: "Run", checkpoint: Path) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from goldener_drache.engine.net.weights import WeightsError, shipped
    from goldener_drache.engine.training.run import Run

    plan = run.plan
    try:
        rival, name = shipped(plan.players), "the shipped net"
    except WeightsError:  # whoever changes the net's inputs has no weights that fit yet
        rival, name = Run(plan).weights(), "an untrained net"
    print(f"Wins against {name} in all other seats; {1 / plan.players:.0%} is level with it.")
    print(f"{'games':>12}  classic  unseen boards", flush=True)
    for point in run.curve:
        _print_point(point)

    console, saved = Console(stderr=True), monotonic()
    with Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task("Training", total=plan.games, completed=run.games)
        while not run.is_done:
            stage = run.games * _CURVE_POINTS // plan.games
            run.step()
            progress.update(task, completed=run.games)
            if reached := run.games * _CURVE_POINTS // plan.games > stage:
                _print_point(run.examine(rival))
            if reached or monotonic() - saved > _CHECKPOINT_SECONDS:
                run.save(checkpoint)
                saved = monotonic()


def _print_point(point: "Point") -> None:
    bar = "#" * round(_BAR_WIDTH * (point.classic + point.unseen) / 2)
    print(f"{point.games:>12,}  {point.classic:>7.1%}  {point.unseen:>6.1%}  {bar}", flush=True)
