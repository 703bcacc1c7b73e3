import json

import pytest

from goldener_drache import engine
from goldener_drache.coach.puzzles import mining
from goldener_drache.coach.puzzles.collection import read_puzzles, shipped, write_puzzles
from goldener_drache.records import parse_record
from harness.coach.puzzles import faults
from tests.cli.drache import drache


def test_json_has_every_puzzle_with_a_record_and_a_solution():
    puzzles = json.loads(drache("puzzles", "--json").out)["puzzles"]
    assert [puzzle["id"] for puzzle in puzzles] == list(shipped())
    for puzzle in puzzles[::50]:
        assert puzzle.keys() == {"id", "record", "kind", "solution", "rating"}
        game = start = parse_record(puzzle["record"]).game
        for action in puzzle["solution"]:
            game = game.play(action)
        assert game.winner == (None if puzzle["kind"] == "defend" else start.to_act)


def test_a_person_gets_todays_puzzle_and_its_solution_only_on_request():
    shown = drache("puzzles").out
    assert "an estimate" in shown
    assert "Themes" not in shown
    command = shown.splitlines()[-1].partition("drache ")[2].split()
    solution = drache(*command).out.split("\n\n")[-1].splitlines()
    actions = [line.partition(": ")[2] for line in solution]
    assert actions == list(map(str, shipped()[command[2]].solution))
    assert drache("puzzles", "show", "nothing") == (1, "", "drache: there is no such puzzle")


@pytest.mark.parametrize("command", ["mine", "rate"])
def test_a_file_of_something_else_is_left_alone(command, tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear Anna,\n")
    outcome = drache("puzzles", command, file)
    assert (outcome.status, "line 1: this is not a puzzle" in outcome.error) == (1, True)
    assert file.read_text() == "Dear Anna,\n"


needs_the_sieve = pytest.mark.skipif(not engine.is_installed(), reason="the sieve is compiled")
DAMAGE = {
    "cut short": lambda line: line[:-2],
    "too long": lambda line: f"{line[:-1]}1",
    "an illegal action": lambda line: line.replace(" 1", " l"),
    "another id": lambda line: f"x{line}",
    "another kind": lambda line: line.replace("win-next-turn", "win-this-turn"),
}


@pytest.mark.parametrize("command", ["mine", "rate"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_line_is_named_and_the_file_left_alone(command, damage, tmp_path):
    wins = [one for one in shipped().values() if one.kind == "win next turn"]
    whole, line = (write_puzzles([one]) for one in wins[:2])
    (file := tmp_path / "puzzles.txt").write_text(text := whole + DAMAGE[damage](line))
    outcome = drache("puzzles", command, file)
    assert (outcome.status, "line 2: this is not a puzzle" in outcome.error) == (1, True)
    assert file.read_text() == text


@needs_the_sieve
def test_the_miner_finds_a_shipped_defence_that_begins_with_lightning():
    defences = [one for one in shipped().values() if (one.kind, one.players) == ("defend", 4)]
    others = [one for one in shipped().values() if one not in defences]
    found = next(mining.mine(1, 3, others + defences[:2]))
    assert (found.id, str(found.solution[0])) == (defences[2].id, "lightning")


@needs_the_sieve
def test_mining_goes_on_where_it_stopped_and_finds_the_shipped_puzzles(tmp_path, monkeypatch):
    monkeypatch.setattr(mining, "MAX_PLAYERS", 2)
    file = tmp_path / "puzzles.txt"
    assert drache("puzzles", "mine", file, "--each", 1).status == 0
    whole = file.read_text()
    file.write_text("\n".join(whole.splitlines()[:2]))
    assert "has 6 puzzles" in drache("puzzles", "mine", file, "--each", 1).out
    assert file.read_text() == whole
    assert drache("puzzles", "rate", file).status == 0
    for puzzle in read_puzzles(file.read_text()):
        assert (puzzle.solution, list(faults(puzzle))) == (shipped()[puzzle.id].solution, [])
        assert puzzle.rating
