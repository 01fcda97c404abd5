"""The routes, put together."""

from collections.abc import Callable
from pathlib import Path

import fontpkg_fira_sans_condensed as fira
from anyio import CapacityLimiter
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from matrixc.core.errors import MatrixcError
from matrixc.web import cards, characters
from matrixc.web.duel import routes as duels
from matrixc.web.duel.open_duels import Duels
from matrixc.web.guard import Guard
from matrixc.web.pages import page, preview_of
from matrixc.web.preview import Preview
from matrixc.web.watch import Live

_SCRIPTS = Path(__file__).parent / "static"
_FONTS = ("Regular", "Italic", "SemiBold", "ExtraBold")


def make_app(preview: Preview, live: Live) -> Starlette:
    async def saves(_request: Request) -> Response:
        return StreamingResponse(live.versions(), media_type="text/event-stream")

    app = Starlette(
        routes=[
            *characters.ROUTES,
            *cards.ROUTES,
            *duels.ROUTES,
            *_assets(),
            Route("/saves", saves),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers={HTTPException: _refused, MatrixcError: _refused},
        lifespan=live.watching,
    )
    app.state.preview = preview
    app.state.duels = Duels()
    app.state.searches = CapacityLimiter(1)
    app.state.drawings = CapacityLimiter(2)
    return app


def _assets() -> list[Route]:
    """Return a route for each file, so that no request ever becomes a path."""
    scripts = [
        Route(f"/static/{script.name}", _sender(script, "text/javascript", "no-store"))
        for script in _SCRIPTS.glob("*.js")
    ]
    files = {style: fira.ROOT / "files" / f"FiraSansCondensed-{style}.ttf" for style in _FONTS}
    fonts = [
        Route(f"/static/{style}.ttf", _sender(file, "font/ttf", "max-age=86400"))
        for style, file in files.items()
    ]
    return scripts + fonts


def _sender(file: Path, kind: str, caching: str) -> Callable[[Request], Response]:
    def send(_request: Request) -> Response:
        return Response(file.read_bytes(), media_type=kind, headers={"Cache-Control": caching})

    return send


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, error = error.status_code, MatrixcError(error.detail)
    else:
        status = 400
    # Our own script is owed something to show: a character may be gone only until the next save.
    if "x-preview" in request.headers:
        status = 200
    return page(request, preview_of(request).snapshot, "refused.html.j2", status, error=error)
