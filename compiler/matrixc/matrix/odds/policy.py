"""Finds best play in one layer: value iteration for a first policy, then policy iteration.

A score is seat 0's chance to win, plus half its chance to draw. Play for ever scores as a draw.
"""

import numpy as np

from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.states import Bools, Group, Layer

_SETTLED, _MOST_SWEEPS, _SWEEPS_A_CHECK = 1e-7, 2_000, 8
# A smaller gain is a tie, at which the answer is no.
_TIE = 1e-12


class Policy:
    """The answers in a layer. `choosers` has the seat that answers at each of its `may` groups.

    `scores` is left near those of best play.
    """

    def __init__(self, layer: Layer, choosers: dict[int, int], scores: Floats) -> None:
        self._layer, self._choosers = layer, choosers
        self.answers: dict[int, Bools] = {
            at: np.zeros(layer.groups[at].targets.shape[1], bool) for at in choosers
        }
        if choosers:
            self._iterate_values(scores)
            for seat in 0, 1:
                self._switch(seat, scores, _TIE)

    @property
    def chain(self) -> Layer:
        """The layer as a Markov chain, in which each choice has only the branch that is taken."""
        groups = list(self._layer.groups)
        for at, yes in self.answers.items():
            groups[at] = _taking(groups[at], yes)
        return self._layer._replace(groups=groups)

    def improve(self, scores: Floats, tolerance: float) -> bool:
        """Change the answers that would gain more than `tolerance`, and return whether any did.

        One seat finds its best reply before the other changes anything, or they could cycle.
        """
        return any(
            self._switch(seat, scores, tolerance) or self._stall(seat, scores, tolerance)
            for seat in (1, 0)
            if seat in self._choosers.values()
        )

    def _switch(self, seat: int, scores: Floats, tolerance: float) -> bool:
        changed = False
        for at in (at for at, chooser in self._choosers.items() if chooser == seat):
            no, yes = scores.take(self._layer.groups[at].targets)
            gains = np.where(self.answers[at] ^ bool(seat), no - yes, yes - no)
            self.answers[at] ^= gains > tolerance
            changed |= bool((gains > tolerance).any())
        return changed

    def _stall(self, seat: int, scores: Floats, tolerance: float) -> bool:
        """Where a seat is behind and can keep the match going for ever, do so.

        No one answer shows that gain: going round once more leaves the score as it was.
        """
        states, groups = self._layer.states, self.chain.groups
        own = {at for at, chooser in self._choosers.items() if chooser == seat}
        stays = np.zeros(states.stop, bool)
        stays[states] = (scores[states] - 0.5) * (1 if seat else -1) > tolerance
        count = self._layer.size + 1
        while 0 < (left := int(np.count_nonzero(stays[states]))) < count:
            count = left
            for at, each in reversed(list(enumerate(groups))):
                if at in own:
                    stays[each.states] &= stays.take(self._layer.groups[at].targets).any(axis=0)
                else:
                    stays[each.states] &= stays.take(each.targets[each.chances > 0]).all(axis=0)
        for at in own:
            self.answers[at] ^= stays[groups[at].states] & ~stays.take(groups[at].targets[0])
        return bool(left)

    def _iterate_values(self, scores: Floats) -> None:
        own, groups = scores[self._layer.states], list(enumerate(self._layer.groups))
        own[:] = 0.5
        for _ in range(_MOST_SWEEPS // _SWEEPS_A_CHECK):
            before = own.copy()
            for _ in range(_SWEEPS_A_CHECK):
                for at, group in reversed(groups):
                    after = scores.take(group.targets, mode="wrap")  # Quicker than checking bounds.
                    if at in self._choosers:
                        best = np.minimum if self._choosers[at] else np.maximum
                        best(after[0], after[1], out=scores[group.states])
                    else:
                        np.dot(group.chances, after, out=scores[group.states])
            if np.abs(own - before).max() < _SETTLED:
                return


def _taking(group: Group, yes: Bools) -> Group:
    def taken(pair: np.ndarray) -> np.ndarray:
        return np.where(yes, pair[1:], pair[:1])

    return group._replace(
        targets=taken(group.targets),
        begins_turn=taken(group.begins_turn),
        rows=None if group.rows is None else taken(group.rows),
        chances=np.ones(1),
    )
