"""Loading cards, and playing Fight Dice between computer players, from Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from matrixc.core.dice import new_seed
from matrixc.core.errors import SourceError, UsageError
from matrixc.core.prose import listed
from matrixc.core.sampling import interval
from matrixc.fight.arena import Arena
from matrixc.fight.narrate import SeatName, as_json, narrate, seat_name
from matrixc.fight.odds.simulate import Pairing, simulate
from matrixc.fight.play import Match
from matrixc.fight.players.computers import DEFAULT, computer, player_name
from matrixc.fight.rules.setup import MAX_TURNS, SEATS
from matrixc.fight.tables import Catalogue, Duelist


@dataclass(frozen=True, slots=True)
class FightResult:
    """A duel, or in the advanced game a best of three."""

    seed: int
    winner: SeatName | None
    """`"first"`, `"second"`, or None for a draw."""
    events: tuple[dict[str, Any], ...]
    """All that happened, as `matrixc fight play --format json` gives it."""
    story: tuple[str, ...]
    """What an onlooker saw, a sentence a line."""


@dataclass(frozen=True, slots=True)
class FightTally:
    """The results of simulated matches."""

    seed: int
    matches: int
    first_wins: int
    second_wins: int
    draws: int

    @property
    def first_interval(self) -> tuple[float, float]:
        """The 95% interval for the chance that the first duelist wins."""
        return interval(self.first_wins, self.matches)

    @property
    def second_interval(self) -> tuple[float, float]:
        return interval(self.second_wins, self.matches)


def load_cards(*paths: str | os.PathLike[str]) -> Catalogue:
    """The cards in these files and folders, on top of the starter set.

    Raises `SourceError` if any of them has errors.
    """
    from matrixc.core.diagnostics import has_errors
    from matrixc.project import load
    from matrixc.project.find import CARDS, find_files

    files = [file for file in find_files(paths).files if file.suffix == CARDS] if paths else []
    if paths and not files:
        raise UsageError(f"there is no {CARDS} file in {listed(paths, 'or')}")
    compiled = load.load_cards(load.File.read(file).cards for file in files)
    if has_errors(compiled.diagnostics):
        raise SourceError("the cards have errors", compiled.diagnostics)
    return compiled.catalogue


def fight_play(
    first: Duelist | str,
    second: Duelist | str,
    *,
    advanced: bool = False,
    arena: Arena | str | None = None,
    players: Sequence[str] = (DEFAULT, DEFAULT),
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    sheets: str | os.PathLike[str] | None = None,
) -> FightResult:
    """Play one match. Names are looked up in `sheets`, else ./sheets, then the starter set.

    Raises `UsageError` for an unknown name or an illegal duelist, and `SourceError` if a card
    that the match needs has errors.
    """
    from matrixc.project.lookup.duelists import CardLookup

    names = _computers(players)
    setup = CardLookup(sheets).setup(first, second, arena, advanced, max_turns)
    seed = new_seed() if seed is None else seed
    match = Match(setup, seed)
    match.run([computer(names[seat], seat, seed) for seat in SEATS])
    story = [line.text for event in match.events for line in narrate(setup, event)]
    events = tuple(map(as_json, match.events))
    return FightResult(seed, seat_name(match.state.winner), events, tuple(story))


def fight_simulate(
    first: Duelist | str,
    second: Duelist | str,
    matches: int = 1000,
    *,
    advanced: bool = False,
    arena: Arena | str | None = None,
    players: Sequence[str] = (DEFAULT, DEFAULT),
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    sheets: str | os.PathLike[str] | None = None,
    workers: int | None = 1,
    progress: Callable[[int, int], None] | None = None,
) -> FightTally:
    """Play many matches as `fight_play` would, and count the results.

    `workers` is the number of processes, or None for one a core; it never changes the result.
    With more than one, call this under `if __name__ == "__main__":`.
    """
    if not isinstance(matches, int) or matches < 1:
        raise UsageError(f"at least one match must be played, not {matches!r}")
    from matrixc.project.lookup.duelists import CardLookup

    names = _computers(players)
    setup = CardLookup(sheets).setup(first, second, arena, advanced, max_turns)
    seed = new_seed() if seed is None else seed
    (tally,) = simulate([Pairing(setup, names, matches, seed)], workers, progress)
    return FightTally(seed, matches, tally.first_wins, tally.second_wins, tally.draws)


def _computers(players: Sequence[str]) -> tuple[str, str]:
    if isinstance(players, str) or len(players) != 2:
        raise UsageError("a match has two players", 'name both, as in `("expert", "random")`')
    return player_name(players[0]), player_name(players[1])
