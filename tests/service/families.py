"""A household with two players, and games that are won in a few moves."""

from tests.service.people import HUMAN, START, Person

LEVEL = {"kind": "bot", "level": "level2"}
# Seat 1 wins with its first stone.
SHORT = "5 3 1 2 4 5\n- - G - - -"
# After RACE, seat 1 is one flight from gold and seat 2 three. FINISH lets seat 1 win.
LONG = "5 3 1 2 4 5\n" + ". . . . . .\n" * 3 + "G G G G G G"
SET_UP = f"{START}; start N E W S SE SW"
RACE = f"{SET_UP}; move 1; move 1; move 1; move 2; move 2; move 2"
FINISH = "storm; move 1; move 1; move 1; move 1; move 1"


class Family(Person):
    """A browser with two players."""

    def __init__(self, home):
        super().__init__(home)
        self.anna, self.ben = (self.do("add_player", name=name)["id"] for name in ("Anna", "Ben"))

    def open(self, *seats, **more):
        """A seat may be a player's id."""
        self.home.wait(1)
        seats = [HUMAN | {"player": seat} if isinstance(seat, str) else seat for seat in seats]
        return self.at(self.do("create_table", seats=seats, **more)["id"])

    def against(self, *bots, seat=None, **more):
        """Anna, one stone from her win."""
        anna = HUMAN | {"player": self.anna} | (seat or {})
        table = self.open(anna, *(bots or [LEVEL]), board=SHORT, **more)
        table.act(1, START)
        return table

    def race(self, actions=RACE, **more):
        table = self.open(self.anna, self.ben, board=LONG, **more)
        table.play(actions)
        return table

    def ratings(self):
        return [player["rating"] for player in players(self)]


def players(person):
    return person.do("my_players")["players"]


def outcomes(table):
    return [(one["outcome"], one["unrated"]) for one in table.do("outcome")["players"]]


def win(table):
    table.act(1, "move 1")
    return table.do("outcome")["players"][0]


def backup_of(person, **more):
    return person.do("backup", **more)["text"].encode()
