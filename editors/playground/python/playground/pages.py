"""The preview's pages, asked for by a call instead of over HTTP."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import Message

from matrixc.core.errors import UsageError
from matrixc.core.names import name_key
from matrixc.web.app import PAGES, Host, make_app
from matrixc.web.guard import POLICY
from matrixc.web.pages import Page, Queue, address, preview_of
from matrixc.web.preview import Preview, Snapshot
from playground.printing import missing_letters, require_no_errors
from playground.waiting import patiently


async def show(game: str, link: str, form: str | None = None) -> dict[str, object]:
    """Return the page at a link, or the one that a form sent there leads to."""
    app = _app(game)
    await patiently(app.state.preview.refresh)
    if form is not None:
        # A duel's move cannot be made twice, so it must not be the first to need numpy.
        await patiently(partial(import_module, "numpy"))
    link, status, headers, body = await _follow(app, link, form)
    policy = headers.get("content-security-policy", POLICY)
    return {
        "link": link,
        "status": status,
        "text": body.decode(),
        # A page may not say this of itself in a `<meta>`.
        "policy": policy.replace("; frame-ancestors 'none'", ""),
        "file": _file_shown(app.state.preview.snapshot, link),
    }


async def download(link: str) -> dict[str, object]:
    """Return the PDF at a link, of the files as they are now and never of a last good version."""
    app = _app.__wrapped__("")
    await patiently(app.state.preview.refresh)
    snapshot = app.state.preview.snapshot
    file = _file_shown(snapshot, link)
    paths = [file] if file else snapshot.card_paths
    require_no_errors(found for found in snapshot.diagnostics if found.path in paths)
    # A refusal then comes as an exception or as plain text, and not as a page.
    app.exception_handlers.clear()
    _, _, headers, body = await _follow(app, link, None)
    _, is_file, name = headers.get("content-disposition", "").partition("UTF-8''")
    if not is_file:
        raise UsageError(body.decode())
    return {"name": unquote(name), "content": body, "note": missing_letters()}


@lru_cache(maxsize=1)
def _app(_game: str) -> Starlette:
    """Return the preview of the folder, which starts afresh when another game is put there."""

    async def run(make: Callable[[], Response], _queue: Queue) -> Response:
        return await patiently(make)

    pages = [*PAGES, Page("/file", _page_of_file)]
    return make_app(Preview(Path(), at_once=False), Host(run, ("playground",)), pages)


def _page_of_file(request: Request) -> Response:
    snapshot, path = preview_of(request).snapshot, request.query_params["path"]
    for shown in snapshot.characters.values():
        if shown.path == path:
            return RedirectResponse(address(request, "/character", name=shown.name))
    return RedirectResponse(address(request, "/fight-dice" if path in snapshot.card_paths else "/"))


def _file_shown(snapshot: Snapshot, link: str) -> str | None:
    names = parse_qs(urlsplit(link).query).get("name", [])
    shown = snapshot.characters.get(name_key(names[0])) if names else None
    return shown.path if shown else None


async def _follow(app: Starlette, link: str, form: str | None) -> tuple[str, int, Headers, bytes]:
    """Return where a request ends up, and the status, headers and body that it gets there."""
    parts, sent = urlsplit(link), list[Message]()
    scope = {
        "type": "http",
        "method": "GET" if form is None else "POST",
        # Links are then relative, and so hold wherever the site is put.
        "root_path": ".",
        "path": parts.path,
        "query_string": parts.query.encode(),
        "headers": [(b"x-preview", b"1")],
    }

    async def receive() -> Message:
        return {"type": "http.request", "body": (form or "").encode()}

    async def send(message: Message) -> None:
        sent.append(message)

    await app(scope, receive, send)
    start, *rest = sent
    headers = Headers(raw=start["headers"])
    if "location" in headers:
        return await _follow(app, headers["location"], None)
    return link, start["status"], headers, b"".join(each["body"] for each in rest)
