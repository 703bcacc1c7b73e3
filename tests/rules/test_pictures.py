from xml.etree import ElementTree

from goldener_drache import Game
from tests.games import SMALL_BOARD, play, random_game

GAME = play("start N S SE SW E W; start S N SE SW E W; move 2", board=SMALL_BOARD)


def test_a_view_prints_as_a_diagram():
    assert str(GAME.view(2)).split("\n") == [
        "   a b c d e f",
        " 1 . . 1 2 . .",
        " 2 . . V * . .",
        " 3 . V . . V .",
        " 4   . G . .",
        "",
        "seat  field  under  holder       storms  lightning",
        "1     c1     ?      S ? ? ? ?    2       2",
        "2     d1     S      N SE SW E W  2       2",
        "",
        "Round 1: seat 1 laid S on d2; seat 2 to answer.",
    ]


def test_the_last_line_says_where_the_game_stands():
    assert str(Game.new()).endswith("Seat 1 to set up.")
    assert str(GAME.play("allow")).endswith("Round 1: seat 1 to move, 2 moves left.")
    assert str(random_game(1, round_limit=1)[-1]).endswith("Undecided after round 1.")


def test_a_picture_has_an_arrow_for_each_known_stone():
    def winds(known):
        titles = ElementTree.fromstring(known._repr_svg_()).findall(".//{*}g/{*}title")
        return " ".join(title.text for title in titles)

    assert winds(GAME.view(None)) == "S S"  # on the board, and still first in the holder
    assert winds(GAME) == "S N S SE SW E W S N SE SW E W"


def test_every_moment_of_a_game_can_be_drawn():
    for game in random_game(3, players=5, board=SMALL_BOARD):
        title = ElementTree.fromstring(game._repr_svg_()).find("{*}title").text
        assert str(game).endswith(title)
