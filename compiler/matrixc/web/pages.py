"""What every route needs: the preview, a rendered page, and a download."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode

from markupsafe import Markup, escape
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.game import PAPERS, Game
from matrixc.core.report import Role, render
from matrixc.core.text import printable
from matrixc.fight.emit.kit import CREDIT
from matrixc.fight.emit.looks import looks
from matrixc.matrix.emit.view import imprint
from matrixc.output.html import environment
from matrixc.web.preview import Preview, Snapshot

_TEMPLATES = (
    "matrixc.web",
    "matrixc.matrix.emit",
    "matrixc.fight.emit",
)

Queue = Literal["pages", "charts", "odds", "searches"]
"""Slow work waits in a queue of its own, where it holds up no page."""


class Page(NamedTuple):
    path: str
    answer: Callable[[Request], Response]
    method: Literal["GET", "POST"] = "GET"
    queue: Queue = "pages"


def preview_of(request: Request) -> Preview:
    preview: Preview = request.app.state.preview
    return preview


def page(
    request: Request, snapshot: Snapshot, template: str, status: int = 200, **context: object
) -> HTMLResponse:
    return HTMLResponse(rendered(request, snapshot, template, **context), status)


def rendered(request: Request, snapshot: Snapshot, template: str, **context: object) -> str:
    shared = {
        "snapshot": snapshot,
        "path": preview_of(request).path,
        "game": snapshot.game,
        **looks(snapshot.game.theme),
        "credit": CREDIT,
        "imprint": imprint(snapshot.game),
        "papers": sorted(PAPERS, key=lambda paper: paper != snapshot.game.paper),
        "address": partial(address, request),
        "quoted": _quoted,
        "with_code": _with_code,
    }
    jinja = environment(*request.app.state.host.templates, *_TEMPLATES)
    return jinja.get_template(template).render(shared | context)


def address(request: Request, route: str, **query: str) -> str:
    """Return the link to a route, below the path at which the preview is served.

    Every link is made here. Names go in the query, where a `/` or a `..` is only text.
    """
    path = f"{request.scope.get('root_path', '')}{route}"
    return f"{path}?{urlencode(query, errors='replace')}" if query else path


def game_to_print(request: Request) -> Game:
    """Return the game, with the paper that a request asks for."""
    game = preview_of(request).snapshot.game
    paper = request.query_params.get("paper", game.paper)
    if paper not in PAPERS:
        raise HTTPException(400, f"The paper must be {' or '.join(PAPERS)}.")
    return replace(game, paper=paper)


def download(pdf: bytes, stem: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(stem)}.pdf"
    return Response(pdf, media_type="application/pdf", headers={"Content-Disposition": disposition})


def _quoted(diagnostic: Diagnostic) -> Markup:
    """Return a diagnostic as the terminal shows it, with a span for each line."""

    # The report holds no control code of the author's, so these can stand for tags until escaped.
    def paint(text: str, role: Role) -> str:
        return f"\x01{role}\x02{text}\x03"

    tags = {0x01: '<b class="', 0x02: '">', 0x03: "</b>"}
    lines = str(escape(render(diagnostic, paint))).translate(tags).split("\n")
    return Markup("".join(f"<span>{line}</span>" for line in lines))


def _with_code(message: str) -> Markup:
    """Return a message with whatever it has in backticks set as code."""
    parts = printable(message).split("`")
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))
