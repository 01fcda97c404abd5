"""The pages, put together for a host: a server on this computer, or the playground."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from matrixc.core.errors import MatrixcError
from matrixc.web import balance, cards, characters
from matrixc.web.duel import routes as duels
from matrixc.web.duel.open_duels import Duels
from matrixc.web.pages import Page, Queue, page, preview_of
from matrixc.web.preview import Preview

PAGES = (*characters.PAGES, *balance.PAGES, *cards.PAGES, *duels.PAGES)


class Host(NamedTuple):
    run: Callable[[Callable[[], Response], Queue], Awaitable[Response]]
    """Makes a response, which may take long."""
    templates: tuple[str, ...] = ()
    """Packages whose templates replace ours, as `host.html.j2` is meant to be."""


def make_app(
    preview: Preview, host: Host, pages: Sequence[Page] = PAGES, **options: Any
) -> Starlette:
    """Return the application. The `options` are Starlette's."""
    app = Starlette(
        routes=[Route(each.path, _endpoint(each), methods=[each.method]) for each in pages],
        exception_handlers={HTTPException: _on_error, MatrixcError: _on_error},
        **options,
    )
    app.state.preview, app.state.host, app.state.duels = preview, host, Duels()
    app.state.balancing = balance.Balancing()
    return app


def _endpoint(asked: Page) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        try:
            request.state.body = await request.body()
        except ClientDisconnect:
            raise HTTPException(400, "The form did not arrive whole.") from None
        host: Host = request.app.state.host
        return await host.run(partial(asked.answer, request), asked.queue)

    return answer


async def _on_error(request: Request, error: Exception) -> Response:
    host: Host = request.app.state.host
    return await host.run(partial(_refused, request, error), "pages")


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, error = error.status_code, MatrixcError(error.detail)
    else:
        status = 400
    # Our own script is owed something to show: a character may be gone only until the next save.
    if "x-preview" in request.headers:
        status = 200
    return page(request, preview_of(request).snapshot, "refused.html.j2", status, error=error)
