"""The yardstick of `throughput`: a FastAPI route that commits one row, as durably as a table."""

import sqlite3
import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel


class Row(BaseModel):
    seat: int
    step: int
    action: str


def main(port: str, path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA journal_mode=WAL")
    database.execute("PRAGMA synchronous=FULL")
    database.execute("CREATE TABLE IF NOT EXISTS actions (seat, step, action)")
    app = FastAPI()

    # It blocks the event loop, which is rude but faster than a thread.
    @app.post("/actions")
    async def commit(row: Row) -> dict[str, int]:
        database.execute("INSERT INTO actions VALUES (?, ?, ?)", (row.seat, row.step, row.action))
        return {"step": row.step}

    uvicorn.run(app, host="127.0.0.1", port=int(port), log_level="warning")


if __name__ == "__main__":
    main(*sys.argv[1:])
