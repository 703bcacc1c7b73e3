import pickle

import pytest

from goldener_drache import Game, IllegalAction, NotationError
from goldener_drache.rules.actions import parse_action


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("move 2", "move 2"),
        ("  MOVE\t2 ", "move 2"),
        ("Move\xa02", "move 2"),
        ("Lightning", "lightning"),
        ("start n s se sw e w RIGHT", "start N S SE SW E W right"),
        ("start N Z ZO ZW O W", "start N S SE SW E W"),
        ("start N S SO SW O W", "start N S SE SW E W"),
    ],
)
def test_actions_as_people_type_them(typed, clean):
    assert str(parse_action(typed)) == clean


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "unknown_action"),
        ("fly 2", "unknown_action"),
        ("move", "bad_move"),
        ("move 0", "bad_move"),
        ("move 6", "bad_move"),
        ("move 1 2", "bad_move"),
        ("pass 1", "extra_words"),
        ("start N S SE SW E", "bad_start"),
        ("start N N SE SW E W", "bad_start"),
        ("start N S SE SW E O", "bad_start"),
        ("start N S SE SW E NW", "unknown_wind"),
        ("start N S SE SW E W middle", "unknown_wind"),
        ("start ? ? ? ? ? ?", "unknown_wind"),
    ],
)
def test_text_that_is_no_action(typed, code):
    with pytest.raises(NotationError) as caught:
        Game.new().play(typed)
    assert caught.value.code == code


def test_malformed_and_illegal_are_different_value_errors():
    assert issubclass(NotationError, ValueError)
    assert issubclass(IllegalAction, ValueError)
    assert not issubclass(NotationError, IllegalAction)
    assert not issubclass(IllegalAction, NotationError)


def test_a_message_repeats_little_of_the_input_and_no_escape():
    with pytest.raises(NotationError) as caught:
        parse_action("\x1b[2J{0}" + "x" * 10_000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


def test_a_refusal_can_cross_to_another_process():
    refusal = pickle.loads(pickle.dumps(IllegalAction("volcano", field="d4")))
    assert str(refusal) == "d4 is a red volcano"
