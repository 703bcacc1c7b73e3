"""A player as a household keeps them."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from goldener_drache.players.puzzling import Puzzling
from goldener_drache.tables.limits import Dragon, Name, Word
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.seats import SeatedPlayer

FORMER_IDS = 100


@dataclass(frozen=True)
class Player:
    """It is stored, like the log's entries: a new field needs a default."""

    id: Word
    name: Name | None = None  # None for the one who came into being with a first game or puzzle
    dragon: Dragon = 1
    hide_numbers: bool = False
    # The same person's ids on other devices, by which restored results know them.
    former_ids: Annotated[tuple[Word, ...], Length(FORMER_IDS)] = ()
    puzzling: Puzzling = field(default_factory=Puzzling)

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.former_ids)

    def seated(self, household: str) -> SeatedPlayer:
        return SeatedPlayer(self.id, household, self.hide_numbers)

    def is_called(self, name: str | None) -> bool:
        return (self.name or "").casefold() == (name or "").casefold()

    def merged(self, saved: "Player") -> "Player":
        """With the progress of the same person in a backup. Merging it again changes nothing."""
        ids = tuple(dict.fromkeys(self.ids + saved.ids))
        puzzling = self.puzzling.merged(saved.puzzling)
        return replace(self, former_ids=ids[1:][:FORMER_IDS], puzzling=puzzling)
