"""The Matrix pages. What is slow to make has a route of its own, for the page to ask for later."""

import os
import shlex
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from subprocess import list2cmdline
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.files import file_stem
from matrixc.core.names import name_key
from matrixc.fight.emit.kit import every_card
from matrixc.matrix.balance.one import Problem
from matrixc.matrix.balance.roster import Terms
from matrixc.matrix.compile import Entry
from matrixc.matrix.emit.chart import flow_chart
from matrixc.matrix.emit.pdf import sheet_pdf
from matrixc.matrix.emit.play_page import play_page
from matrixc.matrix.emit.view import imprint, sheet_view
from matrixc.matrix.odds.results import Balance
from matrixc.matrix.tables import Character, Mode
from matrixc.output.charts import inline_svg
from matrixc.project.balance import borrowed_from
from matrixc.project.cast import rivals, with_bundled
from matrixc.project.credit import credit
from matrixc.project.edit import require_rewritable
from matrixc.project.find import OWN_FOLDER
from matrixc.project.last_good import Shown
from matrixc.project.project import characters_of
from matrixc.readers.formats import is_document
from matrixc.web.guard import POLICY
from matrixc.web.odds import RosterOdds
from matrixc.web.pages import Page, address, download, game_to_print, page, preview_of, rendered
from matrixc.web.preview import Preview, Snapshot


class _SupersededError(Exception):
    """There has been another save, so nobody wants the answer."""


def roster(request: Request) -> Response:
    snapshot = preview_of(request).snapshot
    cards = snapshot.own_cards
    return page(
        request,
        snapshot,
        "roster.html.j2",
        has_cards=bool(every_card(cards) or cards.arenas or cards.decks),
        **_roster_odds(snapshot),
    )


def character(request: Request) -> Response:
    snapshot = preview_of(request).snapshot
    key = name_key(request.query_params.get("name", ""))
    now = snapshot.renamed.get(key)
    if now and key not in snapshot.characters and name_key(now) in snapshot.characters:
        return RedirectResponse(address(request, "/character", name=now))
    shown = _shown(request, snapshot)
    good = shown.entry.character if shown.entry else None
    portrait = snapshot.artwork.portraits.get(shown.name)
    view = sheet_view(good, snapshot.game.modes, portrait) if good else None
    odds = _character_odds(snapshot, shown)
    return page(request, snapshot, "character.html.j2", view=view, **odds)


def exact_odds(request: Request) -> Response:
    """Answer with what replaces the simulated figures of a character's page, or of the roster's."""
    preview = preview_of(request)
    snapshot = preview.snapshot
    shown = _shown(request, snapshot) if request.query_params.get("name") else None
    for odds in [snapshot.odds_of(shown.entry)] if shown else snapshot.rosters.values():
        odds.solve(partial(give_up_if_superseded, odds, preview))
    if shown:
        return page(request, snapshot, "strengths.html.j2", **_character_odds(snapshot, shown))
    return page(request, snapshot, "rankings.html.j2", **_roster_odds(snapshot))


def give_up_if_superseded(odds: RosterOdds, preview: Preview, *_progress: int) -> None:
    if odds not in preview.snapshot.rosters.values():
        raise _SupersededError


def _roster_odds(snapshot: Snapshot) -> dict[str, Any]:
    rankings = {odds: odds.rankings() for odds in snapshot.rosters.values() if odds.own}
    ranked = (each for each in with_bundled() if any(each in odds.characters for odds in rankings))
    return {
        "rankings": rankings,
        "estimates": [each for odds in rankings for each in odds.estimates()],
        "own": {shown.entry.name for shown in snapshot.characters.values() if shown.entry},
        "bundled": {each.name for each in ranked},
    }


def _character_odds(snapshot: Snapshot, shown: Shown) -> dict[str, Any]:
    good, among = shown.entry.character if shown.entry else None, snapshot.odds_of(shown.entry)
    odds = {
        mode: (
            next((chance for chance in ranked if chance.name == good.name), None),
            among.against(good.name, mode, counted=True),
            among.against(good.name, mode, counted=False),
        )
        for mode, ranked in among.rankings().items()
        if good and mode in good.modes
    }
    playing = [mode for mode in reversed(Mode) if good in among.players(mode)]
    return {
        "shown": shown,
        "among": among,
        "odds": odds,
        "estimates": among.estimates(playing),
        "measured": [mode for mode in playing if mode not in odds or odds[mode][0]],
    }


def chart(request: Request) -> Response:
    snapshot = preview_of(request).snapshot
    return HTMLResponse(inline_svg(flow_chart(_last_good(request, snapshot)[1], snapshot.game)))


def suggestions(request: Request) -> Response:
    preview = preview_of(request)
    snapshot = preview.snapshot
    entry, good = _last_good(request, snapshot)
    if _shown(request, snapshot).broken:
        # A suggestion is a whole file, so one made from an earlier save would undo the later ones.
        raise UsageError("suggestions come back once the errors are mended")
    mode = Mode.named(request.query_params.get("mode", good.modes[-1]))
    good.require(mode, snapshot.game.modes)
    odds = snapshot.odds_of(entry)
    opponents, others = (tuple(rivals([good], odds.players(each))) for each in (mode, mode.other))
    borrowed = borrowed_from([entry], preview.path)
    found = _solve(Problem(entry, mode, odds.game, opponents, others, borrowed), odds, preview)
    return page(
        request,
        snapshot,
        "balance.html.j2",
        balance=found,
        source=entry.document.source,
        command=_balance_command(preview, entry, mode, reached=found.reached),
        is_document=is_document(entry.document.source.path),
        other=snapshot.game.modes.phrase(mode.other, "as"),
    )


def pdf(request: Request) -> Response:
    snapshot = preview_of(request).snapshot
    entry, good = _last_good(request, snapshot)
    game, portrait = game_to_print(request), snapshot.artwork.portraits.get(good.name)
    own = characters_of(snapshot.odds_of(entry).own)
    unchanged, lenders = credit([entry], own)
    credited = imprint(game, [good.name] if good.name in unchanged else [], lenders[good.name])
    book = snapshot.odds_of(entry).characters if len(own) > 1 else ()
    return download(sheet_pdf(good, game, portrait, credited, book), file_stem(good.name))


def play(request: Request) -> Response:
    """Serve `play.html` as a build writes it, with a bar that keeps it at the latest save."""
    snapshot = preview_of(request).snapshot
    html = play_page(snapshot.players, snapshot.game, snapshot.artwork.portraits)
    script = html.partition('<script type="module">')[2].partition("</script>")[0]
    policy = f"{POLICY}; script-src 'self' 'sha256-{_digest(script)}'"
    bar = rendered(
        request,
        snapshot,
        "play-bar.html.j2",
        characters=sha256(html.encode()).hexdigest(),
        names=_names_so_far(snapshot),
        first=name_key(request.query_params.get("name", "")),
    )
    # The bar's script must run after the page's own.
    html = html.replace("</body>", f"{bar}</body>")
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


def _names_so_far(snapshot: Snapshot) -> list[list[str]]:
    """Return each character's `name_key`, followed by those of the names that it has had."""
    former: dict[str, list[str]] = {name_key(each.name): [] for each in snapshot.players}
    for old, now in snapshot.renamed.items():
        if old not in snapshot.characters and name_key(now) in former:
            former[name_key(now)].append(old)
    return [[key, *olds] for key, olds in former.items()]


def _digest(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()


def as_part(make: Callable[[Request], Response], request: Request) -> Response:
    """Answer for a part of a page, in which a refusal is only a line."""
    try:
        return make(request)
    except _SupersededError:
        return Response(status_code=204)
    except MatrixcError as error:
        return page(request, preview_of(request).snapshot, "apology.html.j2", error=error)


def _shown(request: Request, snapshot: Snapshot) -> Shown:
    name = request.query_params.get("name", "")
    if name_key(name) not in snapshot.characters:
        raise HTTPException(404, f"There is no character called `{name}` in these files now.")
    return snapshot.characters[name_key(name)]


def _last_good(request: Request, snapshot: Snapshot) -> tuple[Entry, Character]:
    shown = _shown(request, snapshot)
    if not (shown.entry and shown.entry.character):
        raise HTTPException(404, f"{shown.name} has errors, and no earlier version to show.")
    return shown.entry, shown.entry.character


def _balance_command(preview: Preview, entry: Entry, mode: Mode, *, reached: bool) -> str | None:
    """Return the command that writes the first suggestion, if the file can be written."""
    try:
        require_rewritable(entry)
    except UsageError:
        return None
    words = ["matrixc", "balance", entry.name, f"--{mode}", "--write"]
    if not reached:
        words.append("--nearest")
    if preview.path != OWN_FOLDER:
        words += ["--sheets", str(preview.path)]
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


@lru_cache(maxsize=16)
def _solve(problem: Problem, odds: RosterOdds, preview: Preview) -> Balance:
    return problem.solve(Terms(pairs=None), partial(give_up_if_superseded, odds, preview))


PAGES = [
    Page("/", roster),
    Page("/character", character),
    Page("/odds", partial(as_part, exact_odds), queue="odds"),
    Page("/character/chart", partial(as_part, chart), queue="charts"),
    Page("/character/balance", partial(as_part, suggestions), queue="searches"),
    Page("/character/pdf", pdf),
    Page("/play", play),
]
