"""What a household keeps of a game beside its tables: whether it, or a branch of it, is deleted."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from goldener_drache.tables import tokens
from goldener_drache.tables.limits import Word
from goldener_drache.tables.portable import Course
from goldener_drache.tables.stamps import UNSTAMPED, Stamp, Stamped


@dataclass(frozen=True)
class KeptGame(Stamped):
    """It is stored for a game that was merged or deleted: a new field needs a default."""

    tables: tuple[Word, ...] = ()  # its other tables on this device. They are never sent
    # The deleted branches, each known by its steps up to where it left the others.
    dropped: dict[Word, Stamp] = field(default_factory=dict, hash=False)

    @property
    def counter(self) -> int:
        return max([super().counter, *(counter for counter, _ in self.dropped.values())])

    @property
    def as_sent(self) -> Self:
        return replace(self, tables=())

    def merged(self, other: Self) -> Self:
        by_stamp = sorted([*self.dropped.items(), *other.dropped.items()], key=lambda one: one[1])
        return replace(super().merged(other), dropped=dict(by_stamp))

    def without(self, branch: Course, others: Sequence[Course], stamp: Stamp) -> Self:
        shared = max(branch.steps_shared_with(other) for other in others)
        if shared == len(branch.steps):  # the others have all of it
            return self
        return replace(self, dropped=self.dropped | {_name(branch, shared + 1): stamp})

    def has_lost(self, branch: Course) -> bool:
        """Restoring the game brings back the branches that were deleted before."""
        restored = self.stamps.get("deleted", UNSTAMPED)
        names = [name for name, stamp in self.dropped.items() if stamp > restored]
        lengths = range(1, len(branch.steps) + 1)
        return self.deleted or any(
            name.startswith(f"{n} ") and name == _name(branch, n) for name in names for n in lengths
        )


def _name(branch: Course, steps: int) -> str:
    return f"{steps} {tokens.id_from(str(branch.steps[:steps]))}"
