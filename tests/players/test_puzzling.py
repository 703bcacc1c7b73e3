"""Progress with puzzles merges with that in a backup, and stays bounded."""

import datetime
import json
from dataclasses import replace
from functools import reduce
from itertools import groupby, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.task import KINDS
from goldener_drache.players.puzzle_choice import daily, is_beginner, next_of, offered
from goldener_drache.players.puzzling import FIRST, MOST_OWN, MissedWin, Puzzling
from goldener_drache.tables.errors import NotFound
from goldener_drache.tables.parsing import parse

PUZZLES = list(shipped().values())[:6]
WIN = MissedWin.of(PUZZLES[0], at=1)

happenings = st.lists(
    st.tuples(
        st.sampled_from(PUZZLES), st.sampled_from(["nudged", "missed", "solved"]), st.integers(0, 9)
    ),
    max_size=12,
)


def after(progress, events):
    return reduce(lambda so_far, event: so_far.after(*event), events, progress)


@given(happenings, happenings, happenings)
def test_merging_again_changes_nothing_and_loses_no_solved_puzzle(shared, here, there):
    start = after(Puzzling(), shared)
    own, saved = after(start, here), after(start, there)
    merged = own.merged(saved)
    assert merged.merged(saved) == merged.merged(own) == merged
    assert merged.by_puzzle == saved.merged(own).by_puzzle
    assert own.merged(start) == own
    solved = {one.puzzle for one in (*own.tried, *saved.tried) if one.solved}
    assert {one.puzzle for one in merged.tried if one.solved} == solved


def test_a_second_chance_that_was_taken_on_one_device_is_taken_on_all():
    missed = after(Puzzling(), [(PUZZLES[0], "missed", 1)])
    due = after(missed, [(one, "solved", 2) for one in PUZZLES[1:5]])
    assert (missed.due, due.due) == ([], [PUZZLES[0].id])
    taken, slipped = (due.after(PUZZLES[0], one, 3) for one in ("solved", "missed"))
    merges = {reduce(Puzzling.merged, order) for order in permutations([missed, taken, slipped])}
    assert [one.by_puzzle[PUZZLES[0].id].is_owed for one in merges] == [False]


def test_a_puzzle_that_was_missed_on_one_device_is_no_first_try_on_another():
    missed = Puzzling().after(PUZZLES[0], "missed", 1)
    merged = Puzzling().after(PUZZLES[0], "solved", 2).merged(missed)
    assert (merged.tried[0].solved, merged.strength) == (True, missed.strength)


def test_streaks_from_two_devices_join():
    today = datetime.date(2027, 1, 1)
    odd, even = (Puzzling().with_days(today.toordinal() - n for n in (m, m + 2)) for m in (1, 0))
    assert (odd.streak(today), even.streak(today), odd.merged(even).streak(today)) == (1, 1, 4)
    assert (Puzzling().best_streak, odd.merged(even).with_days([5, 6]).best_streak) == (0, 4)


def test_only_the_latest_missed_wins_are_kept():
    wins = [replace(WIN, puzzle=f"own{number}", at=number) for number in range(MOST_OWN + 5)]
    progress = Puzzling().with_own(reversed(wins))
    assert progress.own == tuple(wins[5:])
    assert progress.with_own(wins[:5]) == progress


def test_all_of_it_is_read_back_as_it_was_stored():
    progress = Puzzling().after(PUZZLES[1], "solved", 2).with_days([700_000]).with_own([WIN])
    read = parse(Puzzling, json.loads(json.dumps(progress, default=vars)), "puzzling")
    assert read == progress
    assert read.own[0].as_puzzle().game == PUZZLES[0].game


def longest_run_of_one_kind(puzzles):
    return max(len(list(run)) for _, run in groupby(one.kind for one in puzzles))


def test_a_year_of_daily_puzzles_has_variety_and_none_that_is_easy_to_guess():
    year = [daily(datetime.date(2027, 1, 1) + datetime.timedelta(day)) for day in range(366)]
    assert len({one.id for one in year}) == 366
    assert min(one.ways for one in year) >= 8
    assert longest_run_of_one_kind(year) <= 3
    assert all({one.kind for one in year[day : day + 21]} == set(KINDS) for day in range(345))


@pytest.mark.parametrize("solves_of_three", range(4))
def test_the_run_begins_with_two_dragons_and_has_every_kind_and_no_coin_flip(solves_of_three):
    progress, run = Puzzling(), []
    for step in range(80):
        run.append(next_of(offered(), progress, None))
        happening = "solved" if step % 3 < solves_of_three else "missed"
        progress = progress.after(run[-1], happening, step)
    new = list(dict.fromkeys(one.id for one in run))
    assert new[:20] == list(FIRST)
    assert len(new) >= 40
    assert min(one.ways for one in run) > 2
    assert all(sum(one.kind == kind for one in run) >= 4 for kind in KINDS)


def test_the_first_twenty_have_two_dragons_and_at_most_five_stones():
    first = [shipped()[name] for name in set(FIRST)]
    assert [one.players for one in first] == [2] * 20
    assert max(sum(map(bool, Attempt(one).view.winds)) for one in first) == 5


def test_skipping_never_comes_round_at_once():
    skipped = [next_of(offered(), Puzzling(), None)]
    for _ in range(29):
        skipped.append(next_of(offered(), Puzzling(), skipped[-1].id))
    assert len({one.id for one in skipped}) == 30


def test_a_missed_win_that_is_none_does_not_open():
    with pytest.raises(NotFound):
        _ = replace(WIN, solution=WIN.solution[:-1]).as_puzzle().game


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("happenings", [["solved"], ["nudged", "solved"]])
def test_a_puzzle_that_came_back_and_was_solved_stays_away(numbered, happenings):
    due = after(Puzzling(), [(PUZZLES[0], "missed", 1), *((z, "solved", 2) for z in PUZZLES[1:])])
    if not numbered:
        due = Puzzling(tuple(replace(one, number=0) for one in due.tried))
    taken = after(due, [(PUZZLES[0], one, 3) for one in happenings])
    assert [one.by_puzzle[PUZZLES[0].id].is_owed for one in (due, taken)] == [True, False]


def solving(puzzles):
    return after(Puzzling(), [(one, "solved", now) for now, one in enumerate(puzzles)])


def test_no_cliff_follows_the_first_twenty():
    run = [shipped()[name] for name in FIRST]
    for _ in range(9):
        run.append(next_of(offered(), solving(run), None))
    assert max(one.players for one in run) <= 3
    assert run[20].rating < 700


def test_a_few_other_puzzles_skip_none_of_the_first_but_many_do():
    first = [shipped()[name] for name in FIRST]
    others = [one for one in offered() if one.id not in FIRST]
    assert next_of(offered(), solving(others[:5] + first[:19]), None) == first[19]
    assert not is_beginner(solving(others[:20]))
