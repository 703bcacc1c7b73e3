"""The limits on a request's headers.

uvicorn has no setting for their time, nor for their size with httptools, and an application sees a
request only once its headers are whole. So this builds on the private parts of uvicorn's protocols.
"""

import asyncio

try:
    from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol as Parser
except ImportError:  # httptools has no wheel for this machine
    from uvicorn.protocols.http.h11_impl import H11Protocol as Parser  # type: ignore[assignment]

HEADER_SECONDS = 30
HEADER_BYTES = 64_000
_HAS_SIZE_LIMIT = Parser.__name__ == "H11Protocol"  # which `process` sets


class Impatient(Parser):
    """Hangs up on a client whose headers are too slow or too large."""

    _deadline: asyncio.TimerHandle | None = None
    _header_bytes = 0  # all of this request that is not its body. Only httptools reports the body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_headers()

    def data_received(self, data: bytes) -> None:
        request = self.cycle
        if request is None or request.response_complete:
            self._expect_headers()
            # Java's client offers HTTP/2 unasked, and httptools would drop that request's body.
            data = data.replace(b"\r\nUpgrade: h2c\r\n", b"\r\n", 1)
        self._header_bytes += len(data)
        super().data_received(data)
        is_socket = self.transport.get_protocol() is not self
        if self.cycle is not request or is_socket:
            self._stop_waiting()
        is_too_large = self._header_bytes > HEADER_BYTES and not _HAS_SIZE_LIMIT
        if is_too_large and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_body(self, body: bytes) -> None:
        self._header_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _expect_headers(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
