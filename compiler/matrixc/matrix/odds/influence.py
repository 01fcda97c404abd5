"""Where a fighter's rolls are made, and what each does to the chance of winning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matrixc.matrix.odds.markov import Floats, absorb
from matrixc.matrix.odds.rounds import rounds_begun, stackable, win_chances
from matrixc.matrix.odds.turn import LOST, WON, Turn, with_endings


@dataclass(frozen=True, slots=True)
class Influence:
    """Means over the opponents and both orders of play."""

    strength: float
    rolls: Floats
    """The rolls made in each set, in a match."""
    gains: Floats
    """By set and place: `rolls`, times the rise in the chance to win on being led there."""
    beaten: float
    """The chance that the opponent rolls a win."""
    forfeited: float
    """The chance that the opponent rolls a loss."""


def influence(roll_chances: Floats, opponents: Sequence[Turn]) -> Influence:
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
    """Sums over opponents of one size. Arrays go by opponent, our set or place, and their set."""
    theirs = np.stack([turn.chances for turn in opponents])
    their_passes = theirs[:, :WON, :WON]
    rounds = rounds_begun(ours, theirs)
    rolls = visits.T @ (rounds + rounds @ their_passes) / 2

    to_roll = win_chances(ours, theirs)
    to_wait = to_roll @ their_passes.mT + theirs[:, None, :WON, LOST]
    won = np.ones_like(to_roll[:, :1])
    worth = np.concatenate([to_roll, to_wait, won, 0 * won], axis=1)
    gains = np.tensordot(rolls, worth, axes=([0, 2], [0, 2]))
    gains -= (rolls * to_roll).sum(axis=(0, 2))[:, None]

    their_turns = (1 + ours[:WON, :WON].sum(axis=1)) @ rounds / 2
    endings = (their_turns[..., None] * theirs[:, :WON, WON:]).sum(axis=(0, 1))
    return rolls.sum(axis=(0, 2)), gains, endings
