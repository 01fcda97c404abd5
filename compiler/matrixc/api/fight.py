"""The public functions of Fight Dice."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, overload

from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.fight.arena import Arena
from matrixc.fight.narrate import SeatName, as_json, narrate, seat_name
from matrixc.fight.odds.contact import best_play
from matrixc.fight.odds.hits import exact_hit_chances, hit_chances
from matrixc.fight.odds.results import ContactSolution, FightOdds, FightTally
from matrixc.fight.odds.simulate import Pairing, tally
from matrixc.fight.odds.tournament import Tournament
from matrixc.fight.play import Match
from matrixc.fight.players.computers import DEFAULT, computer, player_name
from matrixc.fight.rules.setup import MAX_TURNS
from matrixc.fight.tables import Duelist
from matrixc.project.lookup.duelists import CardLookup, Side

__all__ = [
    "ContactSolution",
    "FightOdds",
    "FightResult",
    "FightTally",
    "fight_hits",
    "fight_odds",
    "fight_play",
    "fight_simulate",
    "fight_solve",
]


@dataclass(frozen=True, slots=True)
class FightResult:
    """A duel, or in the advanced game a best of three."""

    seed: int
    winner: SeatName | None
    """The side that won: `"first"`, `"second"` and so on, or None for a draw."""
    events: tuple[dict[str, Any], ...]
    """All that happened, as `matrixc fight play --format json` gives it."""
    story: tuple[str, ...]
    """What an onlooker saw, a sentence a line."""
    sides: tuple[tuple[str, ...], ...]
    """The names of the duelists on each side."""


def fight_play(
    first: Side,
    second: Side,
    *more: Side,
    advanced: bool = False,
    arena: Arena | str | None = None,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    sheets: str | os.PathLike[str] | None = None,
) -> FightResult:
    """Play one match. Names are looked up in `sheets`, else ./sheets, then the starter set.

    A side is a duelist, or a team: a list, or `"kage+aldith"`. `players` has one for each fighter.

    Raises `UsageError` for an unknown name or an illegal duelist, and `SourceError` if a card
    that the match needs has errors.
    """
    setup = CardLookup(sheets).setup([first, second, *more], arena, advanced, max_turns)
    names = _computers(players, len(setup.seats))
    seed = new_seed() if seed is None else seed
    match = Match(setup, seed)
    match.run([computer(names[seat], seat, seed) for seat in setup.seats])
    story = [line.text for event in match.events for line in narrate(setup, event)]
    events = tuple(as_json(setup, event) for event in match.events)
    return FightResult(seed, seat_name(match.state.winner), events, tuple(story), setup.line_up)


def fight_simulate(
    first: Side,
    second: Side,
    matches: int = 1000,
    *,
    more: Sequence[Side] = (),
    advanced: bool = False,
    arena: Arena | str | None = None,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    sheets: str | os.PathLike[str] | None = None,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> FightTally:
    """Play many matches as `fight_play` would, and count the results.

    `more` lists any sides after the second.
    `workers` is the number of processes, or None for one a core; it never changes the result.
    With more than one, call this under `if __name__ == "__main__":`.
    """
    if isinstance(more, str) or not isinstance(matches, int | float):
        raise UsageError("further sides go in a list", 'write `more=["saran"]`')
    if not isinstance(matches, int) or matches < 1:
        raise UsageError(f"at least one match must be played, not {matches!r}")
    setup = CardLookup(sheets).setup([first, second, *more], arena, advanced, max_turns)
    names = _computers(players, len(setup.seats))
    seed = new_seed() if seed is None else seed
    return tally(Pairing(setup, names, matches, seed), workers, progress)


def _computers(players: Sequence[str] | None, fighters: int) -> tuple[str, ...]:
    players = [DEFAULT] * fighters if players is None else players
    if isinstance(players, str) or len(players) != fighters:
        example = (DEFAULT, *["random"] * (fighters - 1))
        hint = f"name one for each fighter, as in `{example}`"
        raise UsageError(f"this match has {fighters} players", hint)
    return tuple(map(player_name, players))


@overload
def fight_hits(
    attack: int, block: int, *, exact: Literal[False] = False, progress: Progress | None = None
) -> list[float]: ...
@overload
def fight_hits(
    attack: int, block: int, *, exact: Literal[True], progress: Progress | None = None
) -> list[Fraction]: ...
def fight_hits(
    attack: int, block: int, *, exact: bool = False, progress: Progress | None = None
) -> list[float] | list[Fraction]:
    """Return the chance that `attack` dice get 0, 1, 2... hits past `block` dice.

    Nothing is simulated: `exact` only chooses fractions over floats.
    """
    return exact_hit_chances(attack, block, progress) if exact else hit_chances(attack, block)


def fight_solve(first: int, second: int, *, progress: Progress | None = None) -> ContactSolution:
    """Solve the duel between two pools that stand in contact, with no movement, gear or cards."""
    return best_play(first, second, progress)


def fight_odds(
    *duelists: Duelist | str,
    against: Iterable[Duelist | str] = (),
    advanced: bool | None = None,
    arena: Arena | str | None = None,
    matches: int | None = None,
    seed: int | None = None,
    sheets: str | os.PathLike[str] | None = None,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> FightOdds:
    """Simulate a round robin between experts, among these duelists or else the whole roster.

    One duelist alone meets those in `against`, or else the roster: first whole, and then without
    each piece of gear and each card. The game is advanced unless a duelist given has no deck.
    `matches` is for each pairing or card. `sheets` and `workers` are as for `fight_simulate`.
    """
    for name, number in (("matches", matches), ("workers", workers)):
        if number is not None and (not isinstance(number, int) or number < 1):
            raise UsageError(f"`{name}` must be a whole number of 1 or more, not {number!r}")
    lookup = CardLookup(sheets)
    field = lookup.field(duelists, [against] if isinstance(against, str) else against, advanced)
    seed = new_seed() if seed is None else seed
    tournament = Tournament(lookup.arena(arena), field.advanced, seed, matches, workers, progress)
    return tournament.run(field.entrants, field.opponents)
