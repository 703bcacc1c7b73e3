import pytest

from goldener_drache.records import Record, RecordError, parse_record, write_record
from goldener_drache.rules.sight import Sight
from tests.games import random_game


def test_a_handicap_is_written_as_format_2_and_read_back():
    record = Record(random_game(1, players=3, cards={2: (1, 0)})[-1])
    text = write_record(record)
    assert text.startswith('[Format "goldener-drache 2"]\n')
    assert '[Players "3"]\n[Storms2 "1"]\n[Lightning2 "0"]\n[RoundLimit' in text
    assert parse_record(text) == record


def test_an_open_holder_changes_no_rule_and_stays_format_1():
    record = Record(random_game(1)[-1], sight=Sight(open_holders=frozenset([2])))
    text = write_record(record)
    assert text.startswith('[Format "goldener-drache 1"]\n')
    assert parse_record(text) == record


def test_a_kind_of_card_that_is_not_named_is_complete():
    assert parse_record('[lightning1 "1"]').game.cards == {1: (2, 1)}


@pytest.mark.parametrize(
    ("tag", "cause"),
    [
        ('[Storms1 "3"]', "Storms1 must be a number from 0 to 2, not '3'"),
        ('[Lightning3 "0"]', "there is no seat 3 in this game of 2"),
        ('[OpenHolder3 "yes"]', "there is no seat 3 in this game of 2"),
        ('[Storm2 "0"]', "there is no tag Storm2: did you mean Storms2?"),
    ],
)
def test_a_wrong_tag_is_refused(tag, cause):
    with pytest.raises(RecordError) as caught:
        parse_record(f'[Format "goldener-drache 2"]\n{tag}')
    assert str(caught.value) == f"line 2: {cause}"


def test_an_older_note_about_storms_is_still_a_note():
    assert parse_record('[Format "goldener-drache 1"]\n[Storms "many"]').game.cards == {}
