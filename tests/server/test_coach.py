import pytest

from goldener_drache import engine
from goldener_drache.coach import slices
from goldener_drache.service import coaching
from harness.clients import HUMAN, START, Person, kinds, ok, open_table, pair, refused
from tests.coach.games import BESIDE_GOLD, BLUNDER, THROWN_AWAY, listed

HINTS = {"hints": True}
ACTIONS = listed(THROWN_AWAY)


def test_a_hint_goes_to_its_seat_alone_and_everyone_is_told(server):
    host, guest = pair(server, options=HINTS)
    assert refused(guest.post("/seats/1/hint"))[0] == 403
    assert refused(host.stranger().post("/seats/1/hint"))[0] == 401
    assert refused(guest.post("/seats/2/hint")) == (422, "not_your_turn")
    assert "hint" not in kinds(guest.see(2))
    hint, seen = ok(host.post("/seats/1/hint")), host.see(1)
    assert hint["step"] == seen["step"]
    assert sorted(choice["action"] for choice in hint["choices"]) == sorted(seen["legal_actions"])
    assert kinds(guest.see(2))[-1] == "hint"


def test_there_is_no_hint_between_people_or_in_set_up(server):
    assert refused(pair(server)[0].post("/seats/1/hint")) == (403, "hints_off")
    host = open_table(server, HUMAN, HUMAN, options=HINTS)
    assert refused(host.post("/seats/1/hint")) == (422, "hint_in_setup")
    assert "hint" not in kinds(host.see())


def test_no_seat_is_offered_hints_without_the_engine(server, monkeypatch):
    host, _ = pair(server, options=HINTS)
    assert [seat["hints"] for seat in host.see(1)["seats"]] == [True, True]
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    assert [seat["hints"] for seat in host.see(1)["seats"]] == [False, False]


def test_a_hint_that_fails_does_not_count(server, monkeypatch):
    def no_engine(*_, **__):
        raise engine.EngineUnavailable("no_engine")

    host, _ = pair(server, options=HINTS)
    with monkeypatch.context() as patch:
        patch.setattr(engine, "analysing", no_engine)
        assert refused(host.post("/seats/1/hint"))[1] == "no_engine"
    assert (host.see(1)["assisted"], "hint" in kinds(host.see(1))) == (False, False)
    ok(host.post("/seats/1/hint"))
    assert host.see(1)["assisted"]


def reviewed(server, **more):
    """The answers for the end of a known game."""
    answer = {"next": BLUNDER, "highlights": None}
    while answer["next"]:
        body = {"start": answer["next"], "highlights": answer["highlights"], **more}
        answer = ok(
            Person(server).post("/api/reviews", game={"players": 2, "actions": ACTIONS}, **body)
        )
        yield answer


@pytest.mark.parametrize("kept", [1, 0], ids=["remembered", "forgotten"])
def test_a_review_comes_in_slices_that_join_up(server, monkeypatch, kept):
    replays, retrace = [], coaching.retrace
    monkeypatch.setattr(coaching, "retrace", lambda *args: replays.append(1) or retrace(*args))
    monkeypatch.setattr(coaching, "REVIEWS_KEPT", kept)
    monkeypatch.setattr(slices, "SLICE_ACTIONS", 5)
    answers = list(reviewed(server))
    decisions = [decision for answer in answers for decision in answer["decisions"]]
    assert [decision["index"] for decision in decisions] == list(range(BLUNDER, len(ACTIONS)))
    assert (answers[-1]["costliest"], answers[-1]["last_chances"]) == ([BLUNDER], [0, 1])
    assert [moment["kind"] for moment in answers[-1]["highlights"]["moments"]] == [
        "missed win",
        "proven win",
    ]
    assert [seat["turning_point"] for seat in answers[-1]["seats"]] == [BLUNDER, None]
    assert (len(answers), len(replays)) == (3, 1 if kept else 3)


def test_a_review_blames_nobody_for_the_computers_action(server):
    answer = next(reviewed(server, stood_in=[BLUNDER]))
    assert (answer["decisions"][0]["stood_in"], answer["costliest"]) == (True, [])


def test_a_lesson_comes_as_events_from_what_its_seat_knew(server):
    asked = {"game": {"players": 2, "actions": ACTIONS}, "index": BLUNDER}
    lesson = ok(Person(server).post("/api/lessons", **asked))
    assert (lesson["position"]["viewer"], lesson["good"]) == (1, ["move 1", "storm"])
    assert [(one["index"], one["target"]) for one in lesson["better"]["events"]] == [
        (BLUNDER, "f10")
    ]
    assert lesson["worse"]["events"][-1]["then"]["phase"] == "over"
    assert ok(Person(server).post("/api/lessons", **asked, tried="storm"))["right"]
    cut = ok(Person(server).post("/api/lessons", **asked, level="level2"))
    assert (cut["depth"], cut["has_reason"], cut["worse"]["winner"]) == ("this turn", True, None)


def test_a_lesson_shows_no_stone_that_its_seat_had_not_seen(server):
    first, second = (
        ok(
            Person(server).post(
                "/api/lessons", game={"players": 2, "actions": [START, start, "move 2"]}, index=2
            )
        )
        for start in (START, "start W E N S SW SE")
    )
    assert first == second


def test_advice_is_for_the_seat_to_act(server):
    game = {"players": 2, "actions": listed(BESIDE_GOLD)}
    advice = ok(Person(server).post("/api/advice", game=game))
    assert (advice["seat"], advice["best"]) == (1, "move 1")


@pytest.mark.parametrize(
    ("route", "body", "code"),
    [
        ("advice", {"actions": [START]}, "hint_in_setup"),
        ("advice", {"actions": listed(THROWN_AWAY)}, "game_over"),
        ("reviews", {"actions": [START, START, "move 3"]}, "no_such_dragon"),
        ("reviews", {"actions": [START, START, "jump"], "start": 3}, "unknown_action"),
        ("lessons", {"actions": ACTIONS, "index": BLUNDER, "level": "deep"}, "bad_field"),
        ("lessons", {"actions": ACTIONS, "index": 1}, "bad_field"),
        ("lessons", {"actions": ACTIONS, "index": len(ACTIONS)}, "bad_field"),
        ("lessons", {"actions": ACTIONS, "index": BLUNDER, "tried": "pass"}, "must_move"),
        ("lessons", {"actions": [START, START, "move 3"], "index": 2}, "no_such_dragon"),
        ("reviews", {"start": -1}, "bad_field"),
        ("reviews", {"players": 6}, "bad_field"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(server, route, body, code):
    game = {"players": body.get("players", 2), "actions": body.get("actions", [])}
    assert refused(Person(server).post(f"/api/{route}", game=game, **body)) == (422, code)


def test_advice_and_reviews_take_the_cards_that_the_seats_began_with(server):
    game = {"players": 2, "actions": [START, START], "open_holders": [2]}
    cards = [{"storms": 0, "lightning": 2}, {"storms": 2, "lightning": 0}]
    advice = ok(Person(server).post("/api/advice", game=game | {"cards": cards}))
    assert sorted(choice["action"] for choice in advice["choices"]) == ["move 1", "move 2"]
    game["actions"] += ["move 2", "move 2"]
    assert (
        len(ok(Person(server).post("/api/reviews", game=game | {"cards": cards}))["decisions"]) == 2
    )
