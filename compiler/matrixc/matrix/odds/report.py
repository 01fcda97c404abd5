"""Reports on one character against a roster: its strength, its speed, and the rows behind them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

import numpy as np

from matrixc.core.progress import Progress
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.floats import roster_grid
from matrixc.matrix.odds.markov import (
    LOST,
    WON,
    Floats,
    absorb,
    rounds_begun,
    win_chances,
    with_endings,
)
from matrixc.matrix.odds.matchups import require_opponents
from matrixc.matrix.odds.results import Ending, KeyRow, Report, Rival
from matrixc.matrix.odds.timeline import match_lengths
from matrixc.matrix.odds.turn import Turn, roll_chances, solve_resting, stackable
from matrixc.matrix.rules import THEN, Then
from matrixc.matrix.tables import Action, Character, Mode


@dataclass(frozen=True, slots=True)
class Influence:
    """Where a fighter's rolls are made, and what each does to the chance of winning.

    Every figure is a mean over the opponents and both orders of play.
    """

    strength: float
    rolls: Floats
    """The number of rolls made in each set during a match."""
    gains: Floats
    """For each set and place, `rolls` times the rise in the chance to win on being led there."""
    beaten: float
    """The chance that the opponent rolls a win."""
    forfeited: float
    """The chance that the opponent rolls a loss."""


def report(
    character: Character,
    opponents: Sequence[Character],
    mode: Mode,
    progress: Progress | None = None,
) -> Report:
    """Return the report on a character."""
    require_opponents(character, opponents, mode)
    roster = [character, *opponents]
    grid = roster_grid(roster, mode, progress)
    chain = Chain(character, mode)
    found = influence(roll_chances(chain), [solve_resting(Chain(each, mode)) for each in opponents])
    rows = list(_rows(chain, mode, found))
    shares = dict(
        zip((each.name for each in chain.sets), found.rolls / found.rolls.sum(), strict=True)
    )
    return Report(
        name=character.name,
        strength=float(grid.strengths[0]),
        rank=grid.ranks[0],
        rivals=tuple(
            Rival(each.name, float(grid.first_wins[0, at]), float(1 - grid.first_wins[at, 0]))
            for at, each in enumerate(opponents, start=1)
        ),
        first_turn_win=float(solve_resting(chain).chances[0, WON]),
        turns=float((grid.turns[0, 1:] + grid.turns[1:, 0]).mean() / 2),
        rolls=float((grid.rolls[0, 1:] + grid.rolls[1:, 0]).mean() / 2),
        lengths=match_lengths(roster, mode)[0],
        endings=_endings(rows, found),
        set_shares={
            each.name: float(shares[each.name]) for each in character.sets if each.name in shares
        },
        key_rows=tuple(sorted(rows, key=lambda row: -round(row.times * abs(row.swing), 12))),
    )


def _rows(chain: Chain, mode: Mode, found: Influence) -> Iterator[KeyRow]:
    """Yield each row in play, with how often it is rolled and what it does to the odds."""
    for number, move_set in enumerate(chain.sets):
        rolls = float(found.rolls[number])
        for row, place in zip(move_set.rows, chain.row_places[number], strict=True):
            times = rolls * float(move_set.dice.chance(row.rolls))
            swing = float(found.gains[number, place]) / rolls if rolls else 0.0
            yield KeyRow(move_set.name, row.rolls, row.outcome(mode), times, swing)


def _endings(rows: list[KeyRow], found: Influence) -> tuple[Ending, ...]:
    """Return the ways in which a match ends: wins first, and the likeliest first among those."""
    chances: dict[tuple[str | None, Action], float] = defaultdict(float)
    for row in rows:
        then = THEN[row.outcome.action]
        match then:
            case Then.WIN | Then.LOSE:
                chances[row.set, row.outcome.action] += row.times
            case Then.ROLL_AGAIN | Then.OTHER_TURN:
                pass
            case _:
                assert_never(then)
    chances[None, Action.WIN], chances[None, Action.LOSE] = found.beaten, found.forfeited
    endings = (Ending(*way, min(chance, 1.0)) for way, chance in chances.items() if chance)
    return tuple(sorted(endings, key=lambda ending: (not ending.won, -ending.chance)))


def influence(roll_chances: Floats, opponents: Sequence[Turn]) -> Influence:
    """Measure a fighter against opponents, given the chance that a roll leads to each place."""
    size = len(roll_chances)
    solved = absorb(np.hstack([roll_chances, np.eye(size)]), tallies=size)
    ours, visits = with_endings(solved[:, :-size]), solved[:, -size:]
    parts = [
        _against(ours, visits, [opponents[index] for index in group])
        for group in stackable(opponents, range(len(opponents)))
    ]
    rolls, gains, endings = (
        np.sum(part, axis=0) / len(opponents) for part in zip(*parts, strict=True)
    )
    strength = min(1.0, float(rolls @ roll_chances[:, WON] + endings[LOST]))
    return Influence(strength, rolls, gains, float(endings[WON]), float(endings[LOST]))


def _against(ours: Floats, visits: Floats, opponents: list[Turn]) -> tuple[Floats, Floats, Floats]:
    """Return the rolls, gains and opponents' endings, summed over opponents of one size.

    The axes of the arrays are the opponent, our set or place, and their set.
    """
    theirs = np.stack([turn.chances for turn in opponents])
    their_passes = theirs[:, :WON, :WON]
    rounds = rounds_begun(ours, theirs)
    rolls = visits.T @ (rounds + rounds @ their_passes) / 2

    to_roll = win_chances(ours, theirs)
    to_wait = to_roll @ their_passes.mT + theirs[:, None, :WON, LOST]
    won = np.ones_like(to_roll[:, :1])
    win_chance = np.concatenate([to_roll, to_wait, won, 0 * won], axis=1)
    gains = np.tensordot(rolls, win_chance, axes=([0, 2], [0, 2]))
    gains -= (rolls * to_roll).sum(axis=(0, 2))[:, None]

    their_turns = (1 + ours[:WON, :WON].sum(axis=1)) @ rounds / 2
    endings = (their_turns[..., None] * theirs[:, :WON, WON:]).sum(axis=(0, 1))
    return rolls.sum(axis=(0, 2)), gains, endings
