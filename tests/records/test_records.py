import datetime
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from goldener_drache import Board
from goldener_drache.records import Record, Resignation, parse_record, read_record, write_record
from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.sight import Sight
from tests.games import SMALL_BOARD, play, random_game

# Never edit this file: what the first release wrote must open in every later one.
VERSION_1 = Path(__file__).with_name("version1.drache").read_text(encoding="utf-8")
STARTS = "start N S SE SW E W\nstart S N SE SW E W\n"
BARE = STARTS + "move 1\nmove 2\nallow\n"
GAME = play(BARE.replace("\n", ";"))

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
texts = st.text(st.sampled_from(' \n\r\t\\"{}[];#nu0”\xa0\x1b') | st.characters(codec="utf-8"))


def refusal(text):
    with pytest.raises(Refusal) as caught:
        parse_record(text)
    return caught.value


def test_a_record_of_version_1_opens():
    record = parse_record(VERSION_1)
    assert (record.game.board, record.game.round_limit) == (SMALL_BOARD, 20)
    assert record.names == ('Zoë "Z" Müller', "Jan", None)
    assert record.levels == (None, None, "casual")
    assert (record.board_name, record.date) == ("Small crater", datetime.date(2024, 12, 31))
    assert (record.ending, record.winner, record.assisted) == ("gold", 2, True)
    assert record.resignations == (Resignation(seat=2, after=12),)
    assert record.comments == {-1: "After dinner.", 5: "Bold {really};\nsee # 2"}
    assert len(record.actions) == 28


def test_a_record_keeps_what_its_table_showed_and_who_stood_in():
    sight = Sight(memory_aid=False, open_holders=frozenset(range(1, GAME.players + 1)))
    text = write_record(Record(GAME, sight=sight, stood_in=frozenset([2, 4])))
    assert '[OpenHolders "yes"]\n[MemoryAid "no"]\n[StoodIn "3 5"]\n' in text
    assert (parse_record(text).sight, parse_record(text).stood_in) == (sight, {2, 4})
    assert parse_record(BARE).sight == Sight()
    assert refusal('[StoodIn "3-5"]\n' + BARE).params["tag"] == "StoodIn"


def test_the_computer_stands_in_from_a_resignation_on():
    record = parse_record("start N S SE SW E W;" * 3 + "move 1; resign 1; move 2; allow; move 1")
    assert record.stood_in == {4, 6}


def test_a_record_has_its_own_version_of_the_rules(monkeypatch):
    monkeypatch.setattr("goldener_drache.records.tags.RULES_VERSION", 2)
    for tag, version in (("", 1), ('[Rules "1"]', 1), ('[Rules "2"]', 2)):
        assert f'[Rules "{version}"]' in write_record(parse_record(f"{tag}\n{BARE}"))


def test_a_note_that_resembles_a_later_tag_is_still_skipped():
    assert parse_record('[Memory "Our first game"]\n' + BARE).game == GAME


def test_this_release_writes_version_1():
    assert write_record(parse_record(VERSION_1)) == VERSION_1


@seeded
@given(st.integers(0, 999), st.integers(2, 5), st.sampled_from([None, SMALL_BOARD]))
def test_a_game_at_any_moment_survives(seed, players, board):
    played = random_game(seed, players, board, round_limit=3)
    for game in (played[seed % len(played)], played[-1]):
        assert parse_record(write_record(Record(game))) == Record(game)


@settings(seeded, max_examples=100)
@given(texts, texts.filter(bool))
@example('"]\n[Result "abandoned', "} move 1 {")
@example(" [bold]\x1b[2J\0 ", " \\u0041\\ ")
def test_names_and_comments_survive_whatever_they_contain(name, comment):
    record = Record(
        GAME, (name,), (None, name), board_name=name, comments={-1: comment, 2: comment}
    )
    text = write_record(record)
    assert text.replace("\n", "").isprintable()
    assert read_record(text.encode()) == record


@pytest.mark.parametrize(
    ("changes", "ending", "winner"),
    [
        ({}, None, None),
        ({"abandoned": True}, "abandoned", None),
        ({"resignations": (Resignation(1, 5),)}, "resigned", 2),
        ({"game": play(""), "resignations": (Resignation(2, 0),)}, "resigned", 1),
        ({"game": play("", players=3), "resignations": (Resignation(2, 0),)}, None, None),
        ({"game": random_game(1, round_limit=1)[-1]}, "round_limit", None),
    ],
)
def test_endings(changes, ending, winner):
    record = parse_record(write_record(replace(Record(GAME), **changes)))
    assert (record.ending, record.winner) == (ending, winner)


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        BARE.replace("\n", ";"),
        BARE.replace("\n", ";\r\n\r\n").upper(),
        BARE.replace(" ", "\t"),
        BARE.replace(" ", "\xa0"),
        BARE.replace("\n", " # a note; with {braces\n"),
        "start N Z ZO ZW O W; start S N SO SW O W; move 1; move 2; allow",
        "".join(f"{n}. {line}\n" for n, line in enumerate(BARE.splitlines(), start=1)),
        f'[Event "Cup"] [Site "Home"]\n[ round limit  “100” ]\n[Date "????.??.??"]\n{BARE}',
    ],
)
def test_records_as_people_type_them(text):
    assert parse_record(text) == Record(GAME)


@pytest.mark.parametrize(("starts", "players"), [(1, 2), (2, 2), (3, 3), (4, 4)])
def test_a_bare_list_has_a_seat_for_each_start(starts, players):
    game = parse_record("start N S SE SW E W;" * starts).game
    assert (game.players, game.board) == (players, Board.classic())


@pytest.mark.parametrize(
    "title",
    [
        "Sunday",
        "Game 1",
        "Anna vs Ben; the rematch",
        "Start of the season",
        "Storm over the volcano",
        "Move night at Anna's",
        "East meets West",
        "Star Wars",
        "Moves:",
        "2024-12-31",
        "Partie für Jörg (Nr. 2)",
    ],
)
def test_a_title_is_skipped(title):
    assert parse_record(f"{title}\n{BARE}") == Record(GAME)
    assert parse_record(f"\n{title}\n\n{VERSION_1}") == parse_record(VERSION_1)


@pytest.mark.parametrize(
    "first",
    [
        "strat N S SE SW E W",
        "begin N S SE SW E W",
        "N S SE SW E W",
        "start",
        "start N",
        "start N S SE SW E",
        "start a b c d e f",
        "start north south east west",
        "startN S SE SW E W",
        "startNSSESWEW",
        "start: N,S,SE,SW,E,W",
        "mvoe 1",
        "move 1",
        "Our game; start N S SE SW E W",
        'Players "3"]',
    ],
)
def test_a_mistyped_first_action_is_an_error_and_no_title(first):
    assert refusal(f"\n{first}\n{BARE}").line == 2


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "record_empty", 1),
        ("Only a title\n# and a note", "record_empty", 1),
        (str(SMALL_BOARD), "record_is_board", 1),
        (STARTS + "{two\nlines}\nmove 3", "no_such_dragon", 5),
        (STARTS + "More prose", "unknown_action", 3),
        (STARTS + "move 1 {open\nmove 1 {shut}", "record_open_comment", 3),
        (STARTS + "1.2 move 1", "record_wrong_turn", 3),
        (STARTS + "resign", "record_bad_resign", 3),
        (STARTS + "resign 3", "record_no_seat", 3),
        (STARTS + "resign 1\nmove 1", "game_over", 4),
        (STARTS * 2 + "resign 1\nresign 1", "record_resigned_twice", 6),
        (VERSION_1 + VERSION_1, "record_tag_late", 25),
        (VERSION_1.rpartition("2.1")[0], "record_wrong_result", 15),
        (VERSION_1.replace(". V . . V .", ". V . . V"), "board_ragged", 12),
        ('[Rules "1"]\n[Seat1 Anna]', "record_bad_tag", 2),
        ('[RoundLimt "5"]', "record_unknown_tag", 1),
        ('[Seat1 "A"]\n[seat1 "B"]', "record_tag_twice", 2),
        ('[Players "2"]\n[Seat3 "C"]', "record_no_seat", 2),
        ('[Players "6"]', "record_tag_value", 1),
        ('[RoundLimit "0"]', "record_tag_value", 1),
        ('[Date "01/02/2024"]', "record_tag_value", 1),
        ('[Players "2"]\n[BoardName "sprint"]', "record_tag_value", 2),
        ('[Assisted "perhaps"]', "record_tag_value", 1),
        ('[Format "chess"]', "record_tag_value", 1),
        ('[Format "goldener-drache 3"]\n[<new syntax>', "record_newer_format", 1),
        ('[Format "goldener-drache 1"]\n[Rules "2"]\nteleport 1', "record_newer_rules", 2),
        pytest.param("pass\n" * 2 * MAX_ACTIONS, "record_too_long", MAX_ACTIONS + 1, id="long"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_comes_with_its_line(text, code, line):
    found = refusal(text)
    assert (found.code, found.line) == (code, line)
    assert str(found).startswith(f"line {line}: ")


@settings(seeded, max_examples=150)
@given(st.integers(0, len(VERSION_1)), st.integers(0, 9), texts)
def test_a_damaged_record_opens_or_is_refused_in_printable_words(at, cut, inserted):
    try:
        record = parse_record(VERSION_1[:at] + inserted + VERSION_1[at + cut :])
    except Refusal as error:
        found = error
    else:
        assert parse_record(write_record(record)) == record
        return
    assert found.line
    assert str(found).isprintable()


def test_an_old_note_under_a_later_tags_name_is_still_skipped():
    start = "start N S SE SW E W"
    noted = parse_record(f'[Lightning1 "saved me"]\n[OpenHolder1 "Anna"]\n{start}\n{start}')
    assert noted == parse_record(f"{start}\n{start}")
