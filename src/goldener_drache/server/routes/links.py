"""Invitations, and the private links that move a seat to another device."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Header, Request

from goldener_drache.server import addresses
from goldener_drache.server.answers import Answer, done
from goldener_drache.server.bodies import Body, Word
from goldener_drache.server.site import Visiting
from goldener_drache.tables import seating, tokens
from goldener_drache.tables.table import Entry, Table

router = APIRouter(prefix="/api/tables/{table_id}")


class ClaimBody(Body):
    secret: Word


async def _public_url(
    request: Request, visit: Visiting, host: Annotated[str, Header(max_length=300)] = ""
) -> tuple[str, bool]:
    """`host` is only checked: the link is built from it, and must fit a QR code."""
    return addresses.public_url(request, visit.site.settings.host)


PublicUrl = Annotated[tuple[str, bool], Depends(_public_url)]


@router.get("/invitation")
async def invitation(table_id: str, public: PublicUrl, visit: Visiting) -> Answer:
    table = await visit.table(table_id)
    base, reachable = public
    url = addresses.invitation(base, table.id)
    qr = await visit.pool.chore(lambda: _qr(url), visit.caller.address)
    return Answer({"url": url, "qr": qr, "reachable": reachable})


@router.post("/seats/{seat}/link")
async def link(table_id: str, seat: int, public: PublicUrl, visit: Visiting) -> Answer:
    secret = tokens.new_secret()

    def decide(table: Table) -> list[Entry]:
        visit.caller.need_seat(table, seat)
        return seating.link(table, seat, secret)

    table = await visit.change(table_id, decide)
    base, reachable = public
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
