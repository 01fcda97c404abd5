"""Measures where a fighter's rolls are made, and what each row does to the chance of winning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.markov import (
    LOST,
    WON,
    Floats,
    absorb,
    rounds_begun,
    win_chances,
    with_endings,
)
from matrixc.matrix.odds.pair import Lives, Pair
from matrixc.matrix.odds.runs import Runs
from matrixc.matrix.odds.turn import Turn, roll_chances, solve_resting, stackable
from matrixc.matrix.rules import Sequel, sequel


class Influence(NamedTuple):
    """A fighter's figures, each a mean over the opponents and both orders of play."""

    rolls: Floats
    """The number of rolls made in each position during a match."""
    deciding: Floats
    """Those of the rolls on which a loss would end the match, and those on which a win would."""
    gains: Floats
    """For each position and row, `rolls` times the rise in the chance to win on rolling it."""
    endings: Floats
    """The chances that the match ends on the opponent's win, and on the opponent's loss."""


class Opposition:
    """A fighter's opponents, solved for a race where neither touches the other."""

    def __init__(self, chain: Chain, opponents: Sequence[Chain]) -> None:
        self.count = len(opponents)
        self.racing = [solve_resting(each) for each in opponents if not chain.meets(each)]
        self.touching = [Runs(each) for each in opponents if chain.meets(each)]

    def pairs(self, chain: Chain) -> list[Pair]:
        """Pair a fighter, which may be an edit of the first, with each opponent that it touches."""
        ours = Runs(chain) if self.touching else None
        return [Pair(ours, theirs) for theirs in self.touching if ours]

    def influence(self, chain: Chain) -> Influence:
        parts = [*_in_races(chain, self.racing), *map(in_pair, self.pairs(chain))]
        return Influence(*(np.sum(part, axis=0) / self.count for part in zip(*parts, strict=True)))

    def race_strength(self, chain: Chain) -> float:
        """Return the part of a fighter's strength that it earns in races."""
        parts = _in_races(chain, self.racing)
        if not parts:
            return 0.0
        rolls, _, _, endings = (
            np.sum(part, axis=0) / self.count for part in zip(*parts, strict=True)
        )
        return float(rolls @ roll_chances(chain)[:, WON] + endings[LOST])


def _by_row(chain: Chain, gains: list[list[float]]) -> Floats:
    """Make a table of the gains, with zeros after the rows of a shorter set."""
    table = np.zeros((chain.size, max(map(len, gains))))
    for number, row in enumerate(gains):
        table[number, : len(row)] = row
    return table


def _in_races(chain: Chain, opponents: Sequence[Turn]) -> list[Influence]:
    """Return the figures summed over each group of opponents of one size."""
    if not opponents:
        return []
    size, found = chain.size, []
    solved = absorb(np.hstack([roll_chances(chain), np.eye(size)]), tallies=size)
    ours, visits = with_endings(solved[:, :-size]), solved[:, -size:]
    for group in stackable(opponents, range(len(opponents))):
        rolls, gains, endings = _against(ours, visits, [opponents[index] for index in group])
        by_row = [gains[number, places].tolist() for number, places in enumerate(chain.row_places)]
        found.append(Influence(rolls, np.stack([rolls, rolls]), _by_row(chain, by_row), endings))
    return found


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


def in_pair(pair: Pair) -> Influence:
    """Return the figures of a pair's first fighter."""
    ours, theirs = pair.fighters
    chain = ours.chain
    rolls, deciding, endings = np.zeros(ours.size), np.zeros((2, ours.size)), np.zeros(2)
    gains = {cue: np.zeros((ours.size, ours.size)) for cue in chain.cues}
    for lives, begun, their_runs in pair.runs_begun():
        last_life = lives[0] == 1, lives[1] == 1
        falls = np.stack([theirs.run.wins, theirs.run.loses]).sum(axis=2)
        endings += falls @ their_runs.sum(axis=1) * last_life
        sent = begun @ theirs.sent_home
        for stunned, visits in enumerate(ours.visits.transpose(1, 2, 3, 0)):
            made = visits[0] @ begun + (visits[1] @ sent if chain.sends_back else 0)
            rolls += made.sum(axis=1)
            deciding += np.outer(last_life, made.sum(axis=1))
            # Positions from which the match may never end are not reached, so count for nothing.
            before = np.nansum(made * pair.chances(0, lives, bool(stunned)), axis=1, keepdims=True)
            for cue, gain in gains.items():
                after = _after(pair, lives, sequel(cue, bool(stunned), last_life))
                gain += made @ np.nan_to_num(after).T - before
    by_row = [[gains[cue][at, to] for to, cue in leads] for at, leads in enumerate(chain.leads)]
    return Influence(rolls, deciding, _by_row(chain, by_row), endings)


def _after(pair: Pair, lives: Lives, then: Sequel) -> Floats:
    """Return side 0's chance after its roll, by where that led and where the other's coin was."""
    ours, theirs = pair.fighters
    if then.won is not None:
        return np.full((ours.size, theirs.size), float(then.won))
    lives = lives[0] - then.lives_lost[0], lives[1] - then.lives_lost[1]
    chances = pair.chances(1, lives).T if then.swaps else pair.chances(0, lives, then.stunned)
    return chances[:, theirs.homes] if then.home[1] else chances
