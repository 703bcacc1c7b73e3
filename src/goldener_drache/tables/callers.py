"""Who is asking, and what they may do at a table."""

from typing import NamedTuple

from goldener_drache.tables import tokens
from goldener_drache.tables.errors import Anonymous, Forbidden
from goldener_drache.tables.seats import Grant, Seat, devices_of, of_device, sat_on
from goldener_drache.tables.table import Table


class Caller(NamedTuple):
    """The digests of the secrets that came with a request, and where it came from.

    A `Session` puts a key's household in its place, in `key` and in `token`.
    """

    token: str | None = None
    key: str | None = None
    address: str = ""
    device: str | None = None  # the digest of the key that was sent, or else of the token
    origins: tuple[str, ...] = ()  # the ids of the devices that its secrets end with

    @staticmethod
    def of(token: str | None, key: str | None = None, address: str = "") -> "Caller":
        if key and len(key) < tokens.KEY_LENGTH:
            raise Anonymous("key_needed", limit=tokens.KEY_LENGTH)
        origins = tuple(sorted({tokens.origin(secret) for secret in (token, key) if secret}))
        return Caller(_digest(token), _digest(key), address, _digest(key or token), origins)

    def new_secret(self) -> str:
        """A token or a link's secret that ends when this caller's device is taken off."""
        secret = tokens.new_secret()
        return f"{self.device_id}.{secret}" if self.device else secret

    def as_owner(self) -> "Caller":
        """The same caller, known by its owner key alone."""
        return self._replace(token=self.key)

    def members(self, table: Table, device_id: str | None = None) -> set[int]:
        """A token names one member. An owner key names its household's: see `of_device`."""
        members = {grant.member for grant in table.grants if grant.digest == self.token}
        if len(members) < 2:
            return members
        present = {table.host, *(seat.member for seat in table.seats)}
        return of_device(members, present, devices_of(table.grants), device_id or self.device_id)

    def sat_here(self, table: Table) -> set[int]:
        """Its members, without those who sat down only on the household's other devices."""
        return sat_on(self.members(table), devices_of(table.grants), self.device_id)

    def holds_here(self, table: Table) -> list[int]:
        members = self.sat_here(table)
        return [number for number, seat in table.numbered if seat.member in members]

    @property
    def device_id(self) -> str | None:
        return self.device and tokens.device_id(self.device)

    def holds(self, table: Table) -> list[int]:
        members = self.members(table)
        return [number for number, seat in table.numbered if seat.member in members]

    def is_host(self, table: Table) -> bool:
        return table.host in self.members(table)

    def grants(self, member: int, token: str) -> list[Grant]:
        """What makes this caller a member: a new token, and its owner key if it sent one."""
        return [Grant(tokens.digest(token), member, is_key=False), *self.key_grants(member)]

    def key_grants(self, member: int) -> list[Grant]:
        by_key = [Grant(self.key, member, is_key=True)] if self.key else []
        on_device = [Grant(self.device_id, member, is_key=False)] if self.device_id else []
        return by_key and by_key + on_device

    def need_key(self) -> str:
        if self.key is None:
            raise Anonymous("key_needed", limit=tokens.KEY_LENGTH)
        return self.key

    def need_seat(self, table: Table, number: int) -> Seat:
        self._need_token()
        seat = table.seat(number)
        if seat.member not in self.members(table):
            raise Forbidden("not_your_seat", seat=number)
        return seat

    def need_host(self, table: Table) -> None:
        self._need_token()
        if not self.is_host(table):
            raise Forbidden("host_only")

    def need_member(self, table: Table) -> None:
        self._need_token()
        if not self.members(table):
            raise Forbidden("members_only")

    def need_player(self, table: Table) -> None:
        """A member who still has a seat, or the host."""
        self._need_token()
        if not (self.holds(table) or self.is_host(table)):
            raise Forbidden("members_only")

    def _need_token(self) -> None:
        if self.token is None:
            raise Anonymous("token_needed")


def _digest(secret: str | None) -> str | None:
    return tokens.digest(secret) if secret else None
