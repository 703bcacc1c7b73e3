"""Invitations, and the private links that move a seat to another device."""

import segno
from fastapi import APIRouter, Request

from goldener_drache.server import addresses
from goldener_drache.server.answers import Answer, done
from goldener_drache.server.bodies import Body, Word
from goldener_drache.server.site import Visiting
from goldener_drache.tables import seating, tokens
from goldener_drache.tables.table import Entry, Table

router = APIRouter(prefix="/api/tables/{table_id}")


class ClaimBody(Body):
    secret: Word


@router.get("/invitation")
async def invitation(table_id: str, request: Request, visit: Visiting) -> Answer:
    table = await visit.table(table_id)
    base, reachable = addresses.public_url(request, visit.site.settings.host)
    url = addresses.invitation(base, table.id)
    qr = await visit.pool.chore(lambda: _qr(url), visit.caller.address)
    return Answer({"url": url, "qr": qr, "reachable": reachable})


@router.post("/seats/{seat}/link")
async def link(table_id: str, seat: int, request: Request, visit: Visiting) -> Answer:
    secret = tokens.new_secret()

    def decide(table: Table) -> list[Entry]:
        visit.caller.need_seat(table, seat)
        return seating.link(table, seat, secret)

    table = await visit.change(table_id, decide)
    base, reachable = addresses.public_url(request, visit.site.settings.host)
    url = addresses.seat_link(base, table.id, secret)
    qr = await visit.pool.chore(lambda: _qr(url), visit.caller.address)
    return done(table, url=url, qr=qr, reachable=reachable)


@router.post("/claim")
async def claim(table_id: str, body: ClaimBody, visit: Visiting) -> Answer:
    secret, token = body.secret, tokens.new_secret()
    table = await visit.change(table_id, lambda t: seating.claim(t, visit.caller, secret, token))
    return done(table, seat=seating.seat_of(table, token), token=token)


def _qr(url: str) -> str:
    # On white whatever the theme: not every camera reads an inverted code.
    return segno.make_qr(url).svg_data_uri(scale=6, light="white")
