import hashlib
import importlib
import random
import sys

import numpy as np
import pytest

from goldener_drache import Game, IllegalAction
from goldener_drache.adapters.encoding import ACTIONS, VERSION, Encoding, PolicyBot
from goldener_drache.adapters.episode import Episode
from goldener_drache.arena.play import play_game
from goldener_drache.rules.stones import WINDS
from tests.adapters.episodes import BOARD, PLAYERS, random_numbers
from tests.games import play, random_game


def ones(bits):
    return np.flatnonzero(bits).tolist()


def test_an_observation_reads_as_documented():
    game = play("start N S SE SW E W; start W E SW SE S N; storm; move 2; lightning; move 1")
    encoding = Encoding()
    parts = encoding.split(encoding.observe(game.view(2)))
    assert {name: ones(parts[name]) for name in parts if name not in ("stones", "board")} == {
        "dragons": [5, 100 + 14],  # f1, and e2 in the rival's plane
        "storms": [0, 1, 2],
        "lightning": [0, 2, 3],
        "to_act": [1],
        "mover": [1],
        "vetoed": [],
        "winner": [],
        "moves_left": [3],
        "stormed": [0],
        "viewer": [1],
        "round": [0],
        "round_limit": [2, 5, 6],
    }
    # Wind (N E SE S SW W), origin (viewer, rival), seen by (viewer, rival, spectators).
    assert parts["stones"][0, 0].tolist() == [0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0]
    assert parts["stones"][1, 0].tolist() == [0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1]
    assert parts["stones"][1, 5].tolist() == [0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0]
    assert ones(parts["board"][2]) == [94, 95]


@pytest.mark.parametrize("players", PLAYERS)
def test_an_observation_holds_all_of_the_view_but_its_history(players):
    encoding = Encoding(players, BOARD, round_limit=9)
    for step, game in enumerate(random_game(players, players, BOARD, round_limit=9)):
        view = game.view(step % players + 1)
        parts = encoding.split(encoding.observe(view))
        seats = np.roll(range(1, players + 1), -ones(parts["viewer"])[0])
        for name in ("to_act", "mover", "winner"):
            assert (seats @ parts[name] or None) == getattr(view, name)
        assert set(seats[ones(parts["vetoed"])]) == view.position.turn.vetoed
        assert np.arange(1, 6) @ parts["moves_left"] == view.moves_left
        assert sum(1 << bit for bit in ones(parts["round"])) == view.round
        for row, seat in enumerate(map(view.seat, seats)):
            fields = [(column, line) for line, column in np.argwhere(parts["dragons"][row])]
            assert fields == ([seat.field] if seat.field else [])
            assert parts["storms"][row].sum() == seat.storms
            assert parts["lightning"][row].sum() == seat.lightning
            stones = [
                (next((WINDS[w] for w in ones(bits[:6])), None), seats @ bits[6 : 6 + players])
                for bits in parts["stones"][row]
                if bits.any()
            ]
            assert stones == [(s.wind, s.origin) for s in (seat.under, *seat.holder) if s]
    symbols = np.array(list("-.VG12345"))[np.tensordot(np.arange(1, 9), parts["board"], 1)]
    assert tuple(map("".join, symbols)) == BOARD.rows


def test_version_1_never_changes():
    """Users' trained agents depend on every bit."""
    digest = hashlib.sha256(" ".join(ACTIONS).encode())
    for players in PLAYERS:
        encoding, episode = Encoding(players, BOARD, 4), Episode(Game.new(players, BOARD, 4))
        for step in range(1000):
            digest.update(encoding.observe(*episode.known_to(step % players + 1)))
            if not (legal := episode.legal_numbers()):
                break
            episode = episode.after(legal[step * step % 7 % len(legal)])
    assert (VERSION, digest.hexdigest()[:16]) == (1, "38b4acdd7a9a9b33")


@pytest.mark.parametrize("players", PLAYERS)
def test_the_legal_numbers_are_the_legal_actions_and_all_others_are_refused(players):
    episode = Episode(Game.new(players, BOARD, 5))
    for number in random_numbers(1, players, round_limit=5):
        legal = episode.legal_numbers()
        if not episode.game.position.in_setup:
            played = [episode.after(n).game.history[-1] for n in legal]
            assert sorted(map(str, played)) == sorted(map(str, episode.game.legal_actions()))
        for other in [*set(range(-1, len(ACTIONS) + 1)) - set(legal), None, 1.0, "pass"]:
            with pytest.raises(IllegalAction):
                episode.after(other)
        episode = episode.after(number)


def test_a_policy_plays_as_a_bot_and_sees_what_the_adapters_show():
    rng, seen = random.Random(0), []

    def policy(observation, mask):
        seen.append((observation, rng.choice(np.flatnonzero(mask))))
        return seen[-1][1]

    game = play_game([PolicyBot(policy)] * 5, BOARD)
    encoding, episode = Encoding(5, BOARD), Episode(Game.new(5, BOARD))
    for observation, number in seen:
        assert (observation == encoding.observe(*episode.known_to(episode.game.to_act))).all()
        episode = episode.after(number)
    assert episode.game == game


@pytest.mark.parametrize("other", [{"players": 3}, {"board": BOARD}, {"round_limit": 5}])
def test_a_view_of_another_kind_of_game_is_refused(other):
    with pytest.raises(ValueError, match=f"differ in their {next(iter(other))}"):
        Encoding().observe(Game.new(**other).view(1))


def test_a_game_is_not_observed():
    with pytest.raises(TypeError, match=r"game\.view"):
        Encoding().observe(Game.new())


def test_split_takes_a_list_as_openspiel_gives_it_but_no_other_length():
    observation = Encoding(3).observe(Game.new(3).view(2))
    assert Encoding(3).split(observation.tolist())["viewer"].tolist() == [0, 1, 0]
    with pytest.raises(ValueError, match="has 1188 entries"):
        Encoding(2).split(observation)


def test_a_round_limit_beyond_the_encoding_is_refused():
    with pytest.raises(ValueError, match="at most 65535 rounds"):
        Encoding(round_limit=65536)


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_a_missing_extra_says_how_to_install_it(monkeypatch, extra, module):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"goldener_drache.adapters.{extra}", raising=False)
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        importlib.import_module(f"goldener_drache.adapters.{extra}")


def test_fewer_cards_look_like_spent_ones_from_before_set_up():
    game, encoding = Game.new(3, cards={2: (1, 0)}), Encoding(3)
    for _ in range(4):
        parts = encoding.split(encoding.observe(game.view(2)))
        assert parts["storms"].tolist() == [[1, 0], [1, 1], [1, 1]]
        assert parts["lightning"].tolist() == [[0, 0], [1, 1], [1, 1]]
        game = game.play(game.legal_actions()[0])
