"""A player as a household keeps them."""

from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Self

from goldener_drache.players.puzzling import Puzzling
from goldener_drache.tables.limits import Look, Name, Word
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.seats import RoughRating, SeatedPlayer
from goldener_drache.tables.stamps import Stamped

FORMER_IDS = 100


@dataclass(frozen=True)
class Player(Stamped):
    """It is stored, like the log's entries: a new field needs a default."""

    FIELDS: ClassVar[tuple[str, ...]] = ("name", "dragon", "hide_numbers", "deleted")

    id: Word
    name: Name | None = None  # None for the one who came into being with a first game or puzzle
    dragon: Look = 1
    hide_numbers: bool = False
    # The ids of the players who turned out to be this person, by which results know them.
    former_ids: Annotated[tuple[Word, ...], Length(FORMER_IDS)] = ()
    puzzling: Puzzling = field(default_factory=Puzzling)

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.former_ids)

    @property
    def age(self) -> tuple[object, ...]:
        """Sorts the oldest first."""
        return self.born, self.id

    @property
    def looks(self) -> tuple[object, ...]:
        return self.name, self.dragon, self.hide_numbers

    def seated(self, household: str, rating: RoughRating | None) -> SeatedPlayer:
        return SeatedPlayer(self.id, household, self.hide_numbers, rating)

    def is_called(self, name: str | None) -> bool:
        return (self.name or "").casefold() == (name or "").casefold()

    def merged(self, other: Self) -> Self:
        """The same person, under the older of the two ids."""
        own_id = min(self, other, key=lambda one: one.age).id
        return replace(
            super().merged(other),
            id=own_id,
            former_ids=tuple(sorted({*self.ids, *other.ids} - {own_id}))[:FORMER_IDS],
            puzzling=self.puzzling.merged(other.puzzling),
        )
