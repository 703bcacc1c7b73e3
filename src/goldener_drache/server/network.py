"""The home network, which a server on loopback can let in and shut out while it runs."""

import asyncio
import ipaddress
import logging
from collections.abc import Callable
from functools import partial

import uvicorn

from goldener_drache.server import addresses, launch
from goldener_drache.server.errors import NetworkError

log = logging.getLogger(__name__)


class HomeNetwork:
    """Each address gets a listener of its own, beside the one on loopback and on the same port.

    Every system allows that, and the owner's page never loses its connection. Listening on every
    interface would also let in a VPN, and Linux refuses it while loopback has the port.

    uvicorn has no public way to add a listener or to cut a connection, so this uses its private
    parts. A second `uvicorn.Server` would take over the signals, and wait for phones that sleep.
    """

    server: uvicorn.Server  # whoever runs the application sets it

    def __init__(self, host: str) -> None:
        self._host = host
        self._listeners: dict[str, asyncio.Server] = {}
        self._chosen: str | None = None
        self._one_at_a_time = asyncio.Lock()

    @property
    def is_let_in(self) -> bool:
        return bool(self._listeners)

    def choices(self) -> list[str]:
        """The addresses that links could have, the most likely one first."""
        if self._host in addresses.EVERY_INTERFACE:
            return addresses.lan_addresses()
        if not addresses.is_loopback(self._host):
            return []
        # One press must never open the game to the whole internet.
        return [one for one in addresses.lan_addresses() if not ipaddress.ip_address(one).is_global]

    def address(self) -> str | None:
        """Where other devices reach this server now. A laptop may have changed networks."""
        everywhere = self._host in addresses.EVERY_INTERFACE
        if not (everywhere or self._listeners):
            return None
        served = [one for one in self.choices() if everywhere or one in self._listeners]
        return self._chosen if self._chosen in served else next(iter(served), None)

    async def let_in(self, address: str | None, port: int) -> None:
        """Listen on this address too, and put it in links. Who came by another one stays."""
        async with self._one_at_a_time:
            if not (choices := self.choices()):
                raise NetworkError("no_network")
            # The phones that were shut out come back to the address that they know.
            address = address or (self._chosen if self._chosen in choices else choices[0])
            if address not in choices:
                raise NetworkError("address_gone")
            if self._host not in addresses.EVERY_INTERFACE and address not in self._listeners:
                self._listeners[address] = await self._listen(address, port)
                log.info("The home network is let in")
            self._chosen = address

    async def shut_out(self) -> None:
        async with self._one_at_a_time:
            closed, self._listeners = self._listeners, {}
            for listener in closed.values():
                listener.close()
                self.server.servers.remove(listener)
            await asyncio.sleep(0)  # for a connection that was accepted just now to be listed
            for connection in list(self.server.server_state.connections):
                if (own := connection.transport.get_extra_info("sockname")) and own[0] in closed:
                    connection.transport.abort()  # close() would wait for a phone that sleeps
            if closed:
                log.info("The home network is shut out")

    async def _listen(self, address: str, port: int) -> asyncio.Server:
        try:
            bound = await asyncio.to_thread(launch.listen, address, port)
        except launch.CannotStart as refusal:
            raise NetworkError("address_refused", **refusal.params) from None
        if bound is None:
            raise NetworkError("address_taken", host=address, port=port)
        server, config = self.server, self.server.config
        make: Callable[..., asyncio.Protocol] = config.http_protocol_class
        protocol = partial(
            make, config=config, server_state=server.server_state, app_state=server.lifespan.state
        )
        listener = await asyncio.get_running_loop().create_server(protocol, sock=bound)
        server.servers.append(listener)  # so that it is closed when the server stops
        return listener
