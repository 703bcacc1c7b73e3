"""`drache tables backup` and `restore`: a SQLite database, and this machine's owner key."""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from goldener_drache.cli._database import DatabaseOption, chosen_database, location_of
from goldener_drache.cli._files import FileRefusal, Force, writing
from goldener_drache.rules.text import printable

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]
_JOURNALS = ("-wal", "-shm", "-journal")


def backup(
    context: typer.Context, file: BackupFile, force: Force = False, database: DatabaseOption = None
) -> None:
    """Copy the SQLite database to FILE, and owner.key to FILE.key. The server may keep running."""
    from goldener_drache.server.launch import owner_key_file
    from goldener_drache.storage.engines import copy_database, sqlite_file

    database = chosen_database(context, database)
    source, key_copy = sqlite_file(location_of(database)), Path(f"{file}.key")
    spare_the_servers_files(file, database)
    with writing(file, force=force, private=True) as draft:
        copy_database(source, draft)
        has_key = _copy_key(owner_key_file(), key_copy, force)
    print(f"Saved the database as {printable(str(file))}")
    if has_key:
        print(f"Saved this machine's owner key as {printable(str(key_copy))}")


def restore(
    context: typer.Context, file: BackupFile, force: Force = False, database: DatabaseOption = None
) -> None:
    """Put a backup in the SQLite database's place, and FILE.key in that of owner.key."""
    from goldener_drache.server.launch import owner_key_file
    from goldener_drache.storage.engines import copy_database, lock_database, sqlite_file

    target = sqlite_file(location_of(chosen_database(context, database)))
    target.parent.mkdir(parents=True, exist_ok=True)
    with closing(lock_database(target)), writing(target, force=force, private=True) as draft:
        copy_database(file, draft)
        _copy_key(Path(f"{file}.key"), owner_key_file(), force)
        for end in _JOURNALS:  # SQLite would play the old database's journal into the new one
            Path(f"{target}{end}").unlink(missing_ok=True)
    print(f"Restored {printable(str(target))}")


def spare_the_servers_files(path: Path, database: str | None) -> None:
    """Not even `--force` writes over the database that is being read, or over the key."""
    from goldener_drache.server.launch import owner_key_file
    from goldener_drache.storage.engines import CannotOpen, sqlite_file

    needed = [os.path.realpath(owner_key_file())]
    with suppress(CannotOpen):  # PostgreSQL has no file here
        file = sqlite_file(location_of(database))
        needed += [f"{file}{end}" for end in ("", "-lock", *_JOURNALS)]
    # Some disks take a name in other capitals for the same.
    if os.path.realpath(path).casefold() in map(str.casefold, needed):
        raise FileRefusal.of("needed", path)


def _copy_key(source: Path, target: Path, force: bool) -> bool:
    """Without the key, nobody could open this machine's own players. False if there is none."""
    if not source.is_file():
        return False
    if not (target.is_file() and target.read_bytes() == source.read_bytes()):
        target.parent.mkdir(parents=True, exist_ok=True)
        with writing(target, force=force, private=True) as draft:
            draft.write_bytes(source.read_bytes())
    return True
