"""Starting a duel, seeing it, and answering it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from matrixc.core.names import unknown_name
from matrixc.core.text import printable
from matrixc.fight.arena import DEFAULT_ARENA
from matrixc.fight.effects import Box
from matrixc.fight.players.computers import DEFAULT, player_name
from matrixc.fight.rules.choices import Allocate, Choice, IllegalChoiceError, Phase
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.view import View
from matrixc.web.duel.open_duels import MAX_OPEN, Duel
from matrixc.web.duel.scene import scene
from matrixc.web.pages import Page, address, page, preview_of

_Item = TypeVar("_Item")


class _Entrant(NamedTuple):
    duelist: str
    side: str
    """Any mark that allies share."""
    player: str


def start(request: Request) -> Response:
    form, cards = QueryParams(request.state.body), preview_of(request).snapshot.all_cards
    rival = _Entrant(form.get("rival", ""), "A", form.get("opponent", DEFAULT))
    more = map(_Entrant, form.getlist("more"), form.getlist("side"), form.getlist("player"))
    entrants = [rival, _Entrant(form.get("me", ""), "B", DEFAULT), *(e for e in more if e.duelist)]
    duelists = tuple(_named(cards.duelists, each.duelist, "duelist") for each in entrants)
    sides = list(dict.fromkeys(each.side for each in entrants))
    side_of = tuple(sides.index(each.side) for each in entrants)
    arena = _named(cards.arenas, form.get("arena", DEFAULT_ARENA), "arena")
    setup = Setup(duelists, arena, advanced=form.get("game") == "advanced", side_of=side_of)
    duel = Duel(setup, tuple(player_name(each.player) for each in entrants))
    return _to_duel(request, request.app.state.duels.add(duel))


def show(request: Request) -> Response:
    seen, snapshot = _duel(request).seen_by_player(), preview_of(request).snapshot
    shown = scene(seen, snapshot.artwork.art, snapshot.all_cards.terrain)
    return page(request, snapshot, "duel.html.j2", 200, **shown)


def answer(request: Request) -> Response:
    duel, form = _duel(request), QueryParams(request.state.body)
    duel.answer(_number(form.get("step", "")), partial(_choice, form))
    return _to_duel(request, request.path_params["key"])


def _to_duel(request: Request, key: str) -> Response:
    return RedirectResponse(address(request, f"/duels/{key}"), 303)


def _duel(request: Request) -> Duel:
    duel: Duel | None = request.app.state.duels.get(request.path_params["key"])
    if duel is None:
        raise HTTPException(
            404, f"That duel is closed. The preview keeps the last {MAX_OPEN}, while it runs."
        )
    return duel


def _named(shelf: Mapping[str, _Item], name: str, kind: str) -> _Item:
    # A page holds a name only as it can be shown.
    for own, table in shelf.items():
        if printable(own) == name:
            return table
    raise unknown_name(name, shelf, kind)


def _choice(form: QueryParams, view: View) -> Choice:
    """Return what a form means. Whether it is legal is for the engine to say."""
    if view.phase is Phase.ALLOCATE:
        return Allocate(*(_number(form.get(box, "")) for box in Box))
    if view.phase is Phase.PREPARE:
        return _preparation(form, view)
    return _picked(view.options, form.get("option", ""))


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise IllegalChoiceError("that answer needs a whole number")
    return int(text)


def _preparation(form: QueryParams, view: View) -> Choice:
    choice = view.laying([_picked(view.hand, place) for place in form.getlist("card")])
    if choice is not None:
        return choice
    raise IllegalChoiceError("those cards cannot be laid together", "lay one at most on each box")


def _picked(items: Sequence[_Item], place: str) -> _Item:
    if _number(place) >= len(items):
        raise IllegalChoiceError("that is not one of the choices")
    return items[_number(place)]


PAGES = [
    Page("/duels", start, "POST"),
    Page("/duels/{key}", show),
    Page("/duels/{key}", answer, "POST"),
]
