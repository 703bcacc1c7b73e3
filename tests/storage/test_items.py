"""A household's items in a SQLite file in which a byte has gone bad."""

import asyncio
import sqlite3
from contextlib import closing

from goldener_drache.service.ports import Item, Step
from goldener_drache.storage.database import Database
from goldener_drache.storage.engines import open_engine
from goldener_drache.storage.store import SqlStore


def test_an_item_with_a_bad_byte_can_be_replaced(tmp_path):
    async def check():
        store = SqlStore(Database(open_engine(f"sqlite:///{tmp_path / 'tables.sqlite'}")))
        await store.save(Step(items=[Item("owner", "board", "id", "text", None)]))
        with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as db, db:
            db.execute("UPDATE items SET content = CAST(x'ff' AS TEXT) || content")
        read = (await store.items("owner", "board"))["id"]
        assert not await store.save(Step(items=[Item("owner", "board", "id", "new", f"{read}?")]))
        assert await store.save(Step(items=[Item("owner", "board", "id", "new", read)]))
        assert await store.items("owner", "board") == {"id": "new"}
        await store.database.close()

    asyncio.run(check())
