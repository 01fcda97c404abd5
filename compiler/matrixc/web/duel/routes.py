"""Starting a duel, seeing it, and answering it."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from anyio import to_thread
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from matrixc.core.names import unknown_name
from matrixc.core.text import printable
from matrixc.fight.parse.parser import DEFAULT_ARENA
from matrixc.fight.players.computers import DEFAULT, player_name
from matrixc.fight.rules.setup import Setup
from matrixc.web.duel.answers import number, read_choice
from matrixc.web.duel.scene import scene
from matrixc.web.duel.table import MAX_OPEN, Duel
from matrixc.web.pages import page, preview_of

_Table = TypeVar("_Table")


async def start(request: Request) -> Response:
    form, cards = await _form(request), preview_of(request).snapshot.all_cards
    rival, player = (
        _named(cards.duelists, form.get(who, ""), "duelist") for who in ("rival", "me")
    )
    arena = _named(cards.arenas, form.get("arena", DEFAULT_ARENA), "arena")
    setup = Setup((rival, player), arena, advanced=form.get("game") == "advanced")
    duel = await to_thread.run_sync(Duel, setup, player_name(form.get("opponent", DEFAULT)))
    return RedirectResponse(f"/duels/{request.app.state.duels.add(duel)}", 303)


def show(request: Request) -> Response:
    sight = _duel(request).sight()
    return page(request, preview_of(request).snapshot, "duel.html.j2", 200, **scene(sight))


async def answer(request: Request) -> Response:
    duel, form = _duel(request), await _form(request)
    await to_thread.run_sync(duel.answer, number(form.get("step", "")), partial(read_choice, form))
    return RedirectResponse(request.url.path, 303)


async def _form(request: Request) -> QueryParams:
    try:
        return QueryParams(await request.body())
    except ClientDisconnect:
        raise HTTPException(400, "The form did not arrive whole.") from None


def _duel(request: Request) -> Duel:
    duel: Duel | None = request.app.state.duels.get(request.path_params["key"])
    if duel is None:
        raise HTTPException(
            404, f"That duel is closed. The preview keeps the last {MAX_OPEN}, while it runs."
        )
    return duel


def _named(shelf: Mapping[str, _Table], name: str, kind: str) -> _Table:
    # A page holds a name only as it can be shown.
    for own, table in shelf.items():
        if printable(own) == name:
            return table
    raise unknown_name(name, shelf, kind)


ROUTES = [
    Route("/duels", start, methods=["POST"]),
    Route("/duels/{key}", show),
    Route("/duels/{key}", answer, methods=["POST"]),
]
