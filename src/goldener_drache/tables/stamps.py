"""The order of a household's changes, on which all its devices agree.

A stamp is a counter, above every one that its device has seen, and that device's id. No clock has
a part in it, since a clock can be wrong.
"""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from goldener_drache.tables.limits import Count, Word

Stamp = tuple[Count, Word]

UNSTAMPED: Stamp = (0, "-")  # of what a release without stamps stored
OLDEST: Stamp = (0, "")  # of what such a release's backup holds, which is older than the store


def born_at(place: int) -> Stamp:
    """Keeps the order of things that have no stamps."""
    return 0, f"{place:05}"


@dataclass(frozen=True, kw_only=True)
class Stamped:
    """Something that several devices can change. For each of its `FIELDS`, the latest change wins.

    A deleted one is kept, so that a device which has not heard of the deletion cannot undo it.
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("deleted",)

    deleted: bool = False
    born: Stamp = OLDEST
    stamps: dict[Word, Stamp] = field(default_factory=dict, hash=False)

    @property
    def counter(self) -> int:
        """The highest that it carries."""
        return max(counter for counter, _ in (self.born, *self.stamps.values()))

    def changed_from(self, old: Self | None, stamp: Stamp) -> Self:
        """With the stamp on each field that differs."""
        if old is None:
            return replace(self, born=stamp, stamps=dict.fromkeys(self.FIELDS, stamp))
        changed = [name for name in self.FIELDS if getattr(self, name) != getattr(old, name)]
        return replace(self, stamps=self.stamps | dict.fromkeys(changed, stamp))

    def restored(self, stamp: Stamp) -> Self:
        """Restoring is a new change, which outranks every deletion that the device has seen."""
        return replace(self, deleted=False, stamps=self.stamps | {"deleted": stamp})

    def as_oldest(self, born: Stamp) -> Self:
        """With stamps that every other stamp outranks."""
        return replace(self, born=born, stamps=dict.fromkeys(self.FIELDS, OLDEST))

    def merged(self, other: Self) -> Self:
        latest = {name: max(self, other, key=lambda one: one._rank(name)) for name in self.FIELDS}
        return replace(
            self,
            **{name: getattr(one, name) for name, one in latest.items()},
            born=min(self.born, other.born),
            stamps={name: one.stamps[name] for name, one in latest.items() if name in one.stamps},
        )

    def _rank(self, name: str) -> tuple[Stamp, str]:
        """Equal stamps come only from before there were any. Then every device picks alike."""
        return self.stamps.get(name, UNSTAMPED), str(getattr(self, name) or "")
