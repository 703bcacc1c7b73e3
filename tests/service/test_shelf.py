from goldener_drache.service.ports import Item, Step
from goldener_drache.tables import limits, tokens
from tests.games import SMALL_BOARD
from tests.service.people import Person

SMALL = {"name": "Small", "rows": list(SMALL_BOARD.rows)}


def test_boards_are_kept_for_their_owner(home, monkeypatch):
    owner, other = Person(home), Person(home)
    board = owner.do("add_board", **SMALL)["id"]
    assert owner.do("my_boards")["boards"] == [{"id": board, **SMALL}]
    assert other.do("my_boards")["boards"] == []
    assert other.refused("replace_board", board=board, **SMALL) == "no_such_board"
    assert other.refused("delete_board", board=board) == "no_such_board"
    assert owner.refused("delete_board", board="\0") == "no_such_board"
    assert owner.refused("replace_board", board=board, name="", rows=["531245"]) == "board_no_gold"
    monkeypatch.setattr(limits, "BOARDS", 1)
    assert owner.refused("add_board", **SMALL) == "too_many_boards"
    owner.do("delete_board", board=board)
    assert owner.do("my_boards")["boards"] == []


def test_a_save_sent_twice_makes_one_board_and_wipes_no_other_save(home):
    owner, board = Person(home), tokens.new_id()
    for _ in range(2):
        owner.do("add_board", board=board, **SMALL)
    first, second = (SMALL | {"name": name} for name in ("First tab", "Second tab"))
    for _ in range(2):
        owner.do("replace_board", board=board, expected=SMALL, **first)
    assert owner.refused("replace_board", board=board, expected=SMALL, **second) == "board_changed"
    assert owner.refused("add_board", board=board, **second) == "board_changed"
    assert owner.do("my_boards")["boards"] == [{"id": board, **first}]


def test_a_damaged_board_harms_no_other(home):
    owner, damaged = Person(home), tokens.new_id()
    item = Item(tokens.digest(owner.key), "board", damaged, '{"name": "Cu', None)
    home.run(home.store.save(Step(items=[item])))
    owner.do("add_board", **SMALL)
    found = owner.do("my_boards")
    assert (len(found["boards"]), found["damaged"]) == (1, [damaged])
    owner.do("delete_board", board=damaged)
