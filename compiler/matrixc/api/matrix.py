"""The public functions for the odds and the balance of Matrix characters."""

import os
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, overload

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.balance.roster import Terms
from matrixc.matrix.odds import matchups
from matrixc.matrix.odds.exact import exact_matchups
from matrixc.matrix.odds.extremes import PAIRS
from matrixc.matrix.odds.grid import roster_grid
from matrixc.matrix.odds.report import Reporter
from matrixc.matrix.odds.results import Balance, Matchup, Report, RosterBalance, Simulation
from matrixc.matrix.odds.simulate import simulate as play_many
from matrixc.matrix.odds.states import MAX_STATES
from matrixc.matrix.play import endless_match
from matrixc.matrix.tables import Character, Mode
from matrixc.project.balance import load_problem, load_roster
from matrixc.project.lookup.characters import CharacterLookup, Who

__all__ = [
    "Balance",
    "Matchup",
    "Report",
    "RosterBalance",
    "Simulation",
    "balance",
    "balance_roster",
    "odds",
    "report",
    "roster_odds",
    "simulate",
]


@overload
def odds(
    first: Character, second: Character, *, mode: Mode | str = ..., exact: Literal[False] = ...
) -> Matchup[float]: ...
@overload
def odds(
    first: Character, second: Character, *, mode: Mode | str = ..., exact: Literal[True]
) -> Matchup[Fraction]: ...
def odds(
    first: Character, second: Character, *, mode: Mode | str = Mode.ENEMY, exact: bool = False
) -> Matchup[float] | Matchup[Fraction]:
    """Return the chance that `first` wins going first, and the expected turns and rolls.

    Nothing is simulated: floats are good to 10 digits or more, and `exact` gives fractions instead.
    With a `may` both play best, and there are 7 decimals and no fractions.
    Raises `UsageError` if the match may never end.
    """
    if exact:
        if found := exact_matchups([first, second], [(0, 1)], Mode.named(mode)):
            return found[0]
        raise endless_match(first, second)
    return matchups.float_matchup(first, second, Mode.named(mode))


@overload
def roster_odds(
    characters: Iterable[Character], *, mode: Mode | str = ..., exact: Literal[False] = ...
) -> list[Matchup[float]]: ...
@overload
def roster_odds(
    characters: Iterable[Character], *, mode: Mode | str = ..., exact: Literal[True]
) -> list[Matchup[Fraction]]: ...
def roster_odds(
    characters: Iterable[Character], *, mode: Mode | str = Mode.ENEMY, exact: bool = False
) -> list[Matchup[float]] | list[Matchup[Fraction]]:
    """Return `odds` for every ordered pair, mirrors included, of those who can play `mode`.

    A pair whose match may never end, or has too many states, is left out.
    """
    mode = Mode.named(mode)
    able = [each for each in characters if mode in each.modes]
    if exact:
        pairs = matchups.pairings(len(able), len(able))
        return exact_matchups(able, pairs, mode)
    if not able:
        return []
    return list(matchups.float_matchups(roster_grid(able, mode, mirrors=MAX_STATES), len(able)))


def report(
    character: Character,
    against: Iterable[Who] | None = None,
    *,
    mode: Mode | str = Mode.ENEMY,
) -> Report:
    """Report how `character` fares against opponents, or else against those of `matrixc odds`.

    Opponents are characters, names, files or folders. Those who cannot play `mode` are left out,
    and so are the character's namesakes unless there is nobody else. A character that was loaded
    from a game is measured against that game's cast, and a boss is a rival who does not count.
    """
    mode, lookup = Mode.named(mode), CharacterLookup()
    lookup.join_game_of(character)
    character.require(mode, lookup.game.modes)
    opponents = lookup.opponents([character], _listed(against), mode)
    game = lookup.cast().with_drafts(lookup.game, [character]) if against is None else lookup.game
    return Reporter(character, opponents, mode).report(game)


def simulate(
    first: Character,
    second: Character,
    matches: int = 100_000,
    *,
    mode: Mode | str = Mode.ENEMY,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play matches roll by roll. `progress` is called with the matches done and the total.

    Raises `UsageError` if the matches are too long to play out.
    """
    return play_many(first, second, Mode.named(mode), matches, seed, progress)


def balance(
    who: str | os.PathLike[str],
    against: Iterable[Who] | None = None,
    *,
    mode: Mode | str = Mode.ENEMY,
    target: float | None = None,
    within: float = 0.01,
    pairs: float | None = None,
    bold: bool = False,
    sheets: str | os.PathLike[str] | None = None,
) -> Balance:
    """Return gentle edits that bring a character's strength to within `within` of `target`.

    `who` is a file or a name, as for `load`, because the edits are made in the sheet's own text.
    Nothing is written. The opponents are chosen, and counted, as for `report`.
    The target is by default the character's in `matrixc.toml`, or else one half. With `pairs`,
    no pairing should be further than that from even. `bold` allows any move of rolls.
    """
    if isinstance(who, Character):
        raise UsageError("a character has no text to edit", "give its name or its file")
    problem = load_problem(
        CharacterLookup(sheets), os.fspath(who), _listed(against), Mode.named(mode)
    )
    return problem.solve(Terms(within, pairs, bold, target=target))


def balance_roster(
    *paths: str | os.PathLike[str],
    mode: Mode | str | None = None,
    within: float = 0.01,
    pairs: float | None = PAIRS,
    bold: bool = False,
    progress: Progress | None = None,
) -> RosterBalance:
    """Return gentle edits that bring everyone in these folders and files `within` their targets.

    The opponents are each other, and the targets are those of `matrixc.toml`. Both kinds of match
    are balanced at once, unless `mode` names one. `pairs` and `bold` are as for `balance`.
    Nothing is written.
    """
    if not paths or any(not isinstance(path, str | os.PathLike) for path in paths):
        raise UsageError("the edits are made in the sheets' text", "give their folder or files")
    roster = load_roster(paths, None if mode is None else Mode.named(mode))
    return roster.balance(Terms(within, pairs, bold), progress)


def _listed(against: Iterable[Who] | None) -> list[Who] | None:
    if isinstance(against, Character | str | os.PathLike):
        return [against]
    return None if against is None else list(against)
