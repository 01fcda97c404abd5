"""Hosting the preview on this computer only, with threads and a file watcher."""

import errno
import logging
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread

import fontpkg_fira_sans_condensed as fira
import uvicorn
from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from matrixc.core.errors import UsageError
from matrixc.web.app import PAGES, Host, make_app
from matrixc.web.guard import LOOPBACK, Guard
from matrixc.web.pages import Page, Queue
from matrixc.web.preview import Preview
from matrixc.web.watch import Live

_SECONDS_TO_STOP = 3
_MOST_CONNECTIONS = 200
_MOST_HEADER_BYTES = 64 * 1024
_SCRIPTS = Path(__file__).parent / "static"
_FONTS = ("Regular", "Italic", "SemiBold", "ExtraBold")


def listen(ports: Iterable[int]) -> socket.socket:
    """Listen on the first of `ports` that is free. Port 0 is any that is."""
    for port in ports:
        try:
            return socket.create_server((LOOPBACK, port))
        except OSError as error:
            why = "is already in use" if error.errno == errno.EADDRINUSE else "is not allowed"
            refusal = UsageError(
                f"port {port} {why}", "leave out `--port`, and matrixc finds one that is free"
            )
    raise refusal


class Server(uvicorn.Server):
    """`ready` is given the preview's address, once it answers there."""

    def __init__(self, preview: Preview, ready: Callable[[str], None]) -> None:
        self._live = Live(preview)
        self._ready = ready
        config = uvicorn.Config(
            _app(preview, self._live),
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
        # The threads that a daemon starts are daemons, so Ctrl-C need not wait for a slow chart.
        thread = Thread(target=self.run, args=([listener],), daemon=True)
        thread.start()
        with suppress(KeyboardInterrupt):
            while thread.is_alive():
                time.sleep(0.1)  # On Windows, Ctrl-C does not interrupt a `join`.
        self.should_exit = True
        thread.join(_SECONDS_TO_STOP)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            self._ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._live.close()
        # Nothing is ever half written, so no request is worth waiting for, or reporting as cut off.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()
        await super().shutdown(sockets)


def _app(preview: Preview, live: Live) -> Starlette:
    limits = {
        "charts": CapacityLimiter(2),
        "odds": CapacityLimiter(1),
        "searches": CapacityLimiter(1),
    }

    async def run(make: Callable[[], Response], queue: Queue) -> Response:
        return await to_thread.run_sync(make, limiter=limits.get(queue))

    def saves(_request: Request) -> Response:
        return StreamingResponse(live.versions(), media_type="text/event-stream")

    pages = [*PAGES, *_assets(), Page("/saves", saves)]
    guarded = [Middleware(Guard)]
    return make_app(preview, Host(run), pages, middleware=guarded, lifespan=live.watching)


def _assets() -> list[Page]:
    """Return a route for each file, so that no request ever becomes a path."""
    scripts = [
        Page(f"/static/{script.name}", _sender(script, "text/javascript", "no-store"))
        for script in _SCRIPTS.glob("*.js")
    ]
    files = {style: fira.ROOT / "files" / f"FiraSansCondensed-{style}.ttf" for style in _FONTS}
    fonts = [
        Page(f"/static/{style}.ttf", _sender(file, "font/ttf", "max-age=86400"))
        for style, file in files.items()
    ]
    return scripts + fonts


def _sender(file: Path, kind: str, caching: str) -> Callable[[Request], Response]:
    def send(_request: Request) -> Response:
        return Response(file.read_bytes(), media_type=kind, headers={"Cache-Control": caching})

    return send
