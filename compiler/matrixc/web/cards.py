"""The Fight Dice page: duelists, decks, arenas and cards."""

from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from matrixc.fight.arena import DEFAULT_ARENA, START_ZONES
from matrixc.fight.emit.faces import faces_of
from matrixc.fight.emit.kit import every_card, parts_of, with_all_it_uses
from matrixc.fight.emit.mats import mat_of
from matrixc.fight.emit.products import TEMPLATE, pdf_data
from matrixc.fight.players.computers import COMPUTERS, DEFAULT
from matrixc.fight.tables import Catalogue
from matrixc.output.pdf import render_pdf
from matrixc.project.catalogues import filtered
from matrixc.web.duel.scene import billing
from matrixc.web.pages import Page, download, game_to_print, page, preview_of
from matrixc.web.preview import Snapshot


def cards(request: Request) -> Response:
    snapshot = preview_of(request).snapshot
    sets = _sets(snapshot)
    faces = partial(faces_of, pictures=snapshot.artwork.art)
    return page(
        request,
        snapshot,
        "cards.html.j2",
        sets=sets,
        stems={
            whose: {(part.icon, part.title): part.stem for part in parts_of(catalogue)}
            for whose, catalogue in sets.items()
        },
        open_duels=request.app.state.duels.unfinished(),
        billing=billing,
        more_sides=START_ZONES[2:],
        faces_of=faces,
        fronts={
            whose: [faces(card)[0] for card in every_card(each)] for whose, each in sets.items()
        },
        mat_of=partial(mat_of, pictures=snapshot.artwork.art),
        default_arena=DEFAULT_ARENA,
        players=sorted(COMPUTERS, key=lambda name: name != DEFAULT),
    )


def pdf(request: Request) -> Response:
    snapshot = preview_of(request).snapshot
    sets, artwork = _sets(snapshot), snapshot.artwork
    whose = request.query_params.get("set", next(iter(sets)))
    for part in parts_of(sets.get(whose, Catalogue()), artwork.art):
        if part.stem == request.query_params.get("part"):
            data = pdf_data([part], game_to_print(request).paper, artwork.card_game)
            return download(render_pdf(TEMPLATE, data), part.stem)
    raise HTTPException(404, "There is no such deck or arena in these files now.")


def _sets(snapshot: Snapshot) -> dict[str, Catalogue]:
    """Return the author's cards, if there are any, and what they leave of the starter set."""
    own, every = snapshot.own_cards, snapshot.all_cards
    starter = filtered(every, lambda kind, name: name not in getattr(own, kind))
    return ({} if own == Catalogue() else {"own": with_all_it_uses(own)}) | {"starter": starter}


PAGES = [Page("/fight-dice", cards), Page("/fight-dice/pdf", pdf)]
