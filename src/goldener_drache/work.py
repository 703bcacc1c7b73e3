"""Work that can pause. Internal.

A browser's worker has no threads, so whatever takes long is a generator that yields every few
milliseconds and returns its result. Whoever runs it can do other things in between, or drop it.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """The result, with no pause."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def at_once(job: Callable[[], T]) -> Work[T]:
    """A job that is short enough to need no pause of its own."""
    yield
    return job()


def in_slices(items: Iterable[T], size: int = 100) -> Iterator[list[T]]:
    """So many items at a time, to pause in between."""
    rest = iter(items)
    while some := list(islice(rest, size)):
        yield some
