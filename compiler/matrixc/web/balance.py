"""Balancing the whole game: the edits, going round those that are refused, applying and undoing."""

from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.names import name_key
from matrixc.core.source import Source
from matrixc.matrix.balance.drafts import Edits
from matrixc.matrix.balance.reasons import verdict
from matrixc.matrix.balance.roster import Roster, Terms
from matrixc.matrix.odds.extremes import in_words
from matrixc.matrix.odds.results import RosterBalance
from matrixc.project import edit
from matrixc.project.balance import load_roster
from matrixc.web.characters import as_part, give_up_if_superseded
from matrixc.web.odds import RosterOdds
from matrixc.web.pages import Page, address, page, preview_of

_WITHIN = {"1": 0.01, "2": 0.02, "5": 0.05}
_PAIRS = {"10": 0.1, "20": 0.2, "50": 0.5}


class _Proposal(NamedTuple):
    odds: RosterOdds
    """Those of the save for which it was found."""
    roster: Roster
    found: RosterBalance
    unwritable: MatrixcError | None
    seen: Edits
    """The edits that were shown before these."""

    @property
    def files(self) -> list[tuple[Source, str]]:
        return self.roster.rewritten(self.found)

    @property
    def key(self) -> str:
        return sha256(repr(self.found.files).encode()).hexdigest()


class _Written(NamedTuple):
    files: list[edit.Rewritten]
    terms: Terms
    proposal: _Proposal


@dataclass
class Balancing:
    """What one preview remembers: its searches since the last save, and what it has written."""

    proposals: dict[Terms, _Proposal] = field(default_factory=dict)
    written: list[_Written] = field(default_factory=list)


def whole_game(request: Request) -> Response:
    return page(
        request,
        preview_of(request).snapshot,
        "game-balance.html.j2",
        terms=_terms(request),
        link=partial(_link, request),
        withins=_WITHIN,
        pairs=_PAIRS,
        written=[[each.path.name for each in files] for files, *_ in _balancing(request).written],
        undone="undone" in request.query_params,
    )


def edits(request: Request) -> Response:
    snapshot, terms = preview_of(request).snapshot, _terms(request)
    if any(each.broken for each in snapshot.characters.values()):
        raise UsageError("balancing comes back once the errors are mended")
    shown = snapshot.characters.get(name_key(request.query_params.get("of", "")))
    proposal = _proposal(request, snapshot.odds_of(shown.entry if shown else None), terms)
    found, roster = proposal.found, proposal.roster
    return page(
        request,
        snapshot,
        "game-edits.html.j2",
        proposal=proposal,
        found=found,
        terms=terms,
        link=partial(_link, request),
        verdict=verdict(found, terms.within),
        pairings=in_words(found),
        columns=found.columns(roster.game.modes),
        gaps=roster.gaps.values(),
        has_guests=len(proposal.odds.characters) > len(roster.fighters),
    )


def apply(request: Request) -> Response:
    """Write a proposal. The form only names it, so no page can choose what goes into a file."""
    balancing, key = _balancing(request), QueryParams(request.state.body).get("proposal")
    latest = preview_of(request).snapshot.rosters.values()
    found = [each for each in balancing.proposals.values() if each.key == key]
    if not found or found[0].odds not in latest or found[0].unwritable:
        hint = "go back for new ones"
        raise UsageError("the sheets have changed since those edits, so nothing was written", hint)
    balancing.written.append(_Written(edit.rewrite(found[0].files), _terms(request), found[0]))
    balancing.proposals = {}
    return RedirectResponse(_link(request, "/balance", refused=frozenset()), 303)


def undo(request: Request) -> Response:
    balancing = _balancing(request)
    # A form that is sent twice must not take back the edits before these too.
    if QueryParams(request.state.body).get("count") != str(len(balancing.written) or None):
        return RedirectResponse(_link(request, "/balance"), 303)
    edit.take_back(balancing.written[-1].files)
    _, terms, proposal = balancing.written.pop()
    balancing.proposals = {terms: proposal}
    return RedirectResponse(_link(request, "/balance", terms.refused, undone="1"), 303)


def _balancing(request: Request) -> Balancing:
    balancing: Balancing = request.app.state.balancing
    return balancing


def _proposal(request: Request, odds: RosterOdds, terms: Terms) -> _Proposal:
    """Search, unless it has been done. With refusals, start from the edits that were shown.

    Those may be from before a save or an undo, so that the author need not judge them all again.
    """
    balancing = _balancing(request)
    known = {asked: each for asked, each in balancing.proposals.items() if each.odds is odds}
    if terms not in known:
        before = (each for asked, each in balancing.proposals.items() if _leads_to(asked, terms))
        earlier = [each.found.characters for each in before][-1:]
        seen = frozenset((one.name, str(e)) for all_ in earlier for one in all_ for e in one.edits)
        roster, unwritable = _load(odds)
        progress = partial(give_up_if_superseded, odds, preview_of(request))
        found = roster.balance(replace(terms, kept=seen), progress)
        known[terms] = _Proposal(odds, roster, found, unwritable, seen)
        balancing.proposals = known
    return known[terms]


def _leads_to(earlier: Terms, terms: Terms) -> bool:
    goes_on = bool(terms.refused) and earlier.refused <= terms.refused
    return goes_on and replace(earlier, refused=terms.refused) == terms


def _load(odds: RosterOdds) -> tuple[Roster, MatrixcError | None]:
    """Return the roster that the command would balance, and why it cannot be written, if so."""
    paths = dict.fromkeys(each.document.source.path for each in odds.own)
    if not paths:
        raise UsageError("there are no characters to balance yet")
    try:
        roster, unwritable = load_roster(paths, None, to_write=True), None
    except MatrixcError as error:
        roster, unwritable = load_roster(paths, None), error
    if {each.name for each in roster.fighters} - {each.name for each in odds.characters}:
        raise UsageError("the preview follows no link out of its folder", "use `matrixc balance`")
    return roster, unwritable


def _terms(request: Request) -> Terms:
    query = request.query_params
    lines = query.get("refused", "").split("\n")
    return Terms(
        within=_WITHIN.get(query.get("within", ""), Terms.within),
        pairs=_PAIRS.get(query.get("pairs", ""), Terms.pairs),
        bold=bool(query.get("bold")),
        refused=frozenset(zip(lines[::2], lines[1::2], strict=False)),
    )


def _link(request: Request, route: str, refused: Edits | None = None, **changed: str) -> str:
    """Return a route's address on the same terms as a request, but for those that are given."""
    if refused is not None:
        changed["refused"] = "\n".join(line for each in sorted(refused) for line in each)
    keys = "of", "within", "pairs", "bold", "refused"
    query = {key: request.query_params.get(key, "") for key in keys}
    return address(request, route, **{key: text for key, text in (query | changed).items() if text})


PAGES = [
    Page("/balance", whole_game),
    Page("/balance/edits", partial(as_part, edits), queue="searches"),
    Page("/balance/apply", apply, "POST"),
    Page("/balance/undo", undo, "POST"),
]
