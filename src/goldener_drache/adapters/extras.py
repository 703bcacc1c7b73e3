"""Optional dependencies. Internal."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, distribution: str) -> Iterator[None]:
    """Around the imports of an extra: if one is missing, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This adapter needs the '{extra}' extra ({error}). In a checkout of goldener-drache, "
            f'run: pip install ".[{extra}]". From anywhere else: pip install {distribution}',
            name=error.name,
        ) from None
