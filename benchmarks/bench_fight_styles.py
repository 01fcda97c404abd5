"""Whether the expert does as well as simple styles would in its place."""

from dataclasses import replace
from math import hypot, sqrt

from benchmarks.cards import invented
from benchmarks.harness import Comparison
from benchmarks.styles import STYLES, Style, Stylist
from matrixc.fight.compile import CompiledCards
from matrixc.fight.play import Match, run_together
from matrixc.fight.players.computers import computer
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import stream
from matrixc.fight.tables import Duelist
from matrixc.project.load import starter_set

_MATCHES, _SEED = 600, 1414
_INVENTED, _INVENTED_MATCHES = 30, 240
# A style that trails the expert by this much in its trial gets no more matches.
_HOPELESS = 0.25
_STARTER = CompiledCards(starter_set()).own
_NOTE = (
    f"Each figure is the share of {_MATCHES:,} advanced matches lost to Kage, played by the "
    "expert, in the Courtyard. The expert is shown beside the best of the styles in "
    "`benchmarks/styles.py`, and may lose more only by what luck explains (two standard errors). "
    f"The random decks and their gear, from `benchmarks/cards.py`, play {_INVENTED_MATCHES} "
    "matches in all, against the expert with the same cards."
)

Pairs = list[tuple[Duelist, Duelist]]


def run() -> list[Comparison]:
    kage, bow = _STARTER.duelists["Kage"], (_STARTER.weapons["Hunting Bow"],)
    archer = replace(kage, name="Kage with the Hunting Bow", weapons=bow)
    named = [_against_styles(d.name, [(d, kage)]) for d in (*_STARTER.duelists.values(), archer)]
    return [*named, with_invented_cards()]


def with_invented_cards() -> Comparison:
    mirrors = [(invented(seed, "Anon").duelists["Anon"],) * 2 for seed in range(_INVENTED)]
    return _against_styles(f"{_INVENTED} random decks", mirrors, _INVENTED_MATCHES)


def _against_styles(name: str, pairs: Pairs, matches: int = _MATCHES) -> Comparison:
    ours = _share_lost(pairs, None, matches)
    trials = {key: _share_lost(pairs, style, matches // 10) for key, style in STYLES.items()}
    bound = max(ours + _HOPELESS, min(trials.values()))
    theirs, best = min(
        (_share_lost(pairs, STYLES[key], matches), key)
        for key, lost in trials.items()
        if lost <= bound
    )
    luck = 2 * hypot(*(sqrt(share * (1 - share) / matches) for share in (ours, theirs)))
    within = round(1 + luck / theirs, 2)
    return Comparison(
        name, 100 * ours, f"`{best}`", 100 * theirs, within=within, unit="%", note=_NOTE
    )


def _share_lost(pairs: Pairs, style: Style | None, matches: int) -> float:
    """Play from each start zone in turn, in `style` or else as the expert. A draw is half lost."""
    arena = _STARTER.arenas["Courtyard"]
    setups = [Setup(each, arena, advanced=True) for pair in pairs for each in (pair, pair[::-1])]
    tables = []
    for number in range(matches):
        seat, players = number % 2, [computer("expert", each, _SEED, number) for each in (0, 1)]
        if style:
            players[seat] = Stylist(style, stream(_SEED, number, "style"))
        tables.append((Match(setups[number % len(setups)], _SEED, number), players))
    run_together(tables)
    winners = enumerate(match.state.winner for match, _ in tables)
    return sum(0.5 if won is None else won != number % 2 for number, won in winners) / matches
