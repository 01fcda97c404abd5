"""Whether the expert does as well as simple styles would in its place."""

from dataclasses import replace
from math import hypot, sqrt

from benchmarks.harness import Comparison
from benchmarks.styles import STYLES, Style, Stylist
from matrixc.fight.compile import CompiledCards
from matrixc.fight.play import Match, run_together
from matrixc.fight.players.computers import computer
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import stream
from matrixc.fight.tables import Duelist
from matrixc.project.load import starter_set

_MATCHES, _TRIAL, _SEED = 600, 60, 1414
# A style that trails the expert by this much in its trial gets no more matches.
_HOPELESS = 0.25
_STARTER = CompiledCards(starter_set()).own
_NOTE = (
    f"Each figure is the share of {_MATCHES:,} advanced matches lost to Kage, played by the "
    "expert, in the Courtyard. The expert is shown beside the best of the styles in "
    "`benchmarks/styles.py`, and may lose more only by what luck explains (two standard errors)."
)


def run() -> list[Comparison]:
    bow = (_STARTER.weapons["Hunting Bow"],)
    archer = replace(_STARTER.duelists["Kage"], name="Kage with the Hunting Bow", weapons=bow)
    return [_against_styles(duelist) for duelist in (*_STARTER.duelists.values(), archer)]


def _against_styles(duelist: Duelist) -> Comparison:
    ours = _share_lost(duelist, None, _MATCHES)
    trials = {name: _share_lost(duelist, style, _TRIAL) for name, style in STYLES.items()}
    bound = max(ours + _HOPELESS, min(trials.values()))
    theirs, name = min(
        (_share_lost(duelist, STYLES[name], _MATCHES), name)
        for name, lost in trials.items()
        if lost <= bound
    )
    luck = 2 * hypot(*(sqrt(share * (1 - share) / _MATCHES) for share in (ours, theirs)))
    within = round(1 + luck / theirs, 2)
    return Comparison(
        duelist.name, 100 * ours, f"`{name}`", 100 * theirs, within=within, unit="%", note=_NOTE
    )


def _share_lost(duelist: Duelist, style: Style | None, matches: int) -> float:
    """Play from each start zone in turn, in `style` or else as the expert. A draw is half lost."""
    pair, arena = (duelist, _STARTER.duelists["Kage"]), _STARTER.arenas["Courtyard"]
    setups = Setup(pair, arena, advanced=True), Setup(pair[::-1], arena, advanced=True)
    tables = []
    for number in range(matches):
        seat, players = number % 2, [computer("expert", each, _SEED, number) for each in (0, 1)]
        if style:
            players[seat] = Stylist(style, stream(_SEED, number, "style"))
        tables.append((Match(setups[seat], _SEED, number), players))
    run_together(tables)
    winners = enumerate(match.state.winner for match, _ in tables)
    return sum(0.5 if won is None else won != number % 2 for number, won in winners) / matches
