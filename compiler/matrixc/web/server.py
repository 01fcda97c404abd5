"""Listening, on this computer only."""

import errno
import os
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

import uvicorn

from matrixc.core.errors import UsageError
from matrixc.web.app import make_app
from matrixc.web.guard import LOOPBACK
from matrixc.web.live import Live
from matrixc.web.preview import Preview

_MOST_CONNECTIONS = 200
_MOST_HEADER_BYTES = 64 * 1024


def listen(ports: Iterable[int]) -> socket.socket:
    """On the first of `ports` that is free. Port 0 is any that is."""
    for port in ports:
        try:
            return socket.create_server((LOOPBACK, port))
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            why = (
                "is already in use"
                if busy
                else f"is not open to us: {os.strerror(error.errno or 0)}"
            )
            refusal = UsageError(
                f"port {port} {why}",
                "leave out `--port`, and matrixc finds a free one"
                + (", or stop the program that has it, perhaps another preview" if busy else ""),
            )
    raise refusal


class Server(uvicorn.Server):
    """`ready` is given the preview's address, once it answers there."""

    def __init__(self, preview: Preview, ready: Callable[[str], None]) -> None:
        self._live = Live(preview)
        self._ready = ready
        config = uvicorn.Config(
            make_app(preview, self._live),
            http="h11",
            ws="none",
            log_config=None,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            h11_max_incomplete_event_size=_MOST_HEADER_BYTES,
        )
        super().__init__(config)

    def run_until_stopped(self, listener: socket.socket) -> None:
        with suppress(KeyboardInterrupt):
            self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            self._ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._live.close()
        # Nothing is ever half written, so there is no request worth waiting for.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
