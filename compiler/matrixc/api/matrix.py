"""The public functions of the Matrix Dice Game."""

from __future__ import annotations

import os
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, overload

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.matrix.odds import matchups
from matrixc.matrix.odds.results import Balance, Matchup, Report, RosterBalance, Simulation
from matrixc.matrix.play import MAX_ROLLS, Match, endless_match, run, scripted, seeded
from matrixc.matrix.tables import Character, Mode

if TYPE_CHECKING:
    from matrixc.project.lookup.characters import CharacterLookup, Who


def load(who: str | os.PathLike[str], *, sheets: str | os.PathLike[str] | None = None) -> Character:
    """Return the character in a file, or the one of that name.

    A name is looked up in `sheets`, else in ./sheets, and then among the bundled characters.
    Raises `UsageError` if there is no such character, and `SourceError` if its sheet has errors.
    """
    from matrixc.project.lookup.characters import CharacterLookup, located

    return located(CharacterLookup(sheets).entry(os.fspath(who)))


def loads(text: str) -> Character:
    """Return the one character in the text of a sheet. No file is read. For example:

        NOVA
        SET A
        2-10   Jab       [other turn]
        11-12  Haymaker  YOU WIN

    Raises `UsageError` if the text holds several, and `SourceError` if it has errors.
    """
    from matrixc.project.lookup.characters import character_in_text

    if not isinstance(text, str):
        raise UsageError(f"`loads` takes text, not {type(text).__name__}", "for a file, use `load`")
    return character_in_text(text)


def load_all(*paths: str | os.PathLike[str]) -> list[Character]:
    """Return every character in these files and folders, or raise `SourceError` for errors."""
    from matrixc.project.load import load_project, require_something
    from matrixc.project.lookup.characters import located

    project = load_project(paths)
    require_something(project)
    return list(map(located, project.entries))


def lint(*paths: str | os.PathLike[str]) -> list[Diagnostic]:
    """Return every fault in these sheets, card files and folders, in reading order."""
    from matrixc.project.load import load_project

    return load_project(paths).diagnostics


def play(
    first: Character,
    second: Character,
    *,
    mode: Mode | str = Mode.ENEMY,
    seed: int | None = None,
    rolls: Iterable[int] | None = None,
    max_rolls: int = MAX_ROLLS,
) -> Match:
    """Play a match, with `rolls` if they are given and otherwise with dice thrown from `seed`.

    The match has no winner if `rolls` runs out, or `max_rolls` are made, before it ends, or if
    it is found to be `endless`.
    """
    if rolls is not None and seed is not None:
        raise UsageError("give `seed` or `rolls`, not both")
    match = Match(first, second, Mode.named(mode))
    for _ in run(match, seeded(seed) if rolls is None else scripted(rolls), max_rolls):
        pass
    return match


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
    Raises `UsageError` if the match may never end.
    """
    if exact:
        if found := matchups.exact_matchups([first, second], [(0, 1)], Mode.named(mode)):
            return found[0]
        raise endless_match(first.name, second.name)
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

    A pair whose match may never end is left out.
    """
    mode = Mode.named(mode)
    able = [each for each in characters if mode in each.modes]
    if exact:
        pairs = matchups.pairings(len(able), len(able))
        return matchups.exact_matchups(able, pairs, mode)
    from matrixc.matrix.odds.floats import roster_grid

    return list(matchups.float_matchups(roster_grid(able, mode), len(able))) if able else []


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
    from matrixc.matrix.odds.report import report
    from matrixc.project.lookup.characters import CharacterLookup

    mode, lookup = Mode.named(mode), CharacterLookup()
    lookup.join_game_of(character)
    opponents, game = _opponents(character, against, mode, lookup), lookup.game
    if against is None:
        game = lookup.cast().with_drafts(game, [character])
    return report(character, opponents, mode, game)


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
    from matrixc.matrix.odds.simulate import simulate

    return simulate(first, second, Mode.named(mode), matches, seed, progress)


def balance(
    who: str | os.PathLike[str],
    against: Iterable[Who] | None = None,
    *,
    mode: Mode | str = Mode.ENEMY,
    target: float | None = None,
    within: float = 0.01,
    sheets: str | os.PathLike[str] | None = None,
) -> Balance:
    """Return the fewest edits that bring a character's strength to within `within` of `target`.

    `who` is a file or a name, as for `load`, because the edits are made in the sheet's own text.
    Nothing is written. The opponents are chosen, and counted, as for `report`.
    The target is by default the character's in `matrixc.toml`, or else one half.
    """
    from matrixc.matrix.balance import balance
    from matrixc.project.balance import borrowed_from, opponents_in_other_mode
    from matrixc.project.lookup.characters import CharacterLookup

    if isinstance(who, Character):
        raise UsageError("a character has no text to edit", "give its name or its file")
    mode, lookup = Mode.named(mode), CharacterLookup(sheets)
    character, named = lookup.character(os.fspath(who)), _listed(against)
    opponents = _opponents(character, named, mode, lookup)
    others = opponents_in_other_mode(lookup, character, named, mode)
    entry, game = lookup.entry(os.fspath(who)), lookup.game
    borrowed = borrowed_from([entry], sheets)
    return balance(
        entry, opponents, mode, target, within, other_opponents=others, game=game, borrowed=borrowed
    )


def balance_roster(
    *paths: str | os.PathLike[str],
    mode: Mode | str | None = None,
    within: float = 0.01,
    progress: Progress | None = None,
) -> RosterBalance:
    """Return few edits that bring everyone in these folders and files `within` their targets.

    The opponents are each other, and the targets are those of `matrixc.toml`. Both kinds of match
    are balanced at once, unless `mode` names one. Nothing is written.
    """
    from matrixc.project.balance import load_roster

    if not paths or any(not isinstance(path, str | os.PathLike) for path in paths):
        raise UsageError("the edits are made in the sheets' text", "give their folder or files")
    return load_roster(paths, None if mode is None else Mode.named(mode)).balance(within, progress)


def _opponents(
    character: Character, against: Iterable[Who] | None, mode: Mode, lookup: CharacterLookup
) -> list[Character]:
    character.require(mode, lookup.game.modes)
    return lookup.opponents([character], _listed(against), mode)


def _listed(against: Iterable[Who] | None) -> list[Who] | None:
    if isinstance(against, Character | str | os.PathLike):
        return [against]
    return None if against is None else list(against)
