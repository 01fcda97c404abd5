"""Solves the pairings of a roster's drafts, each once, with the gradient of each."""

from collections import defaultdict
from collections.abc import Sequence

from matrixc.core.errors import UsageError
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.influence import Gradient, match_gradient, race_gradients
from matrixc.matrix.odds.pairings import Pair, Solved, once
from matrixc.matrix.odds.race.turn import Turn, solve_resting

# Effort is counted in states, and a million take a second or two. These are the fixed costs.
_A_RACE, _A_MATCH, _A_LOWERING = 300, 3_000, 20_000


class Measurer:
    """Counts the `effort` of what it solves, even from the cache, so that every run goes alike."""

    def __init__(self) -> None:
        self.effort = 0
        self._solved: dict[tuple[str, str], Gradient | Solved] = {}
        self._turns: dict[Chain, Turn] = {}

    def solve(self, pairs: Sequence[Pair]) -> list[Gradient | UsageError]:
        """Return each pair's figures, or why it has none.

        Raises `UsageError` for a fighter who is too slow to measure against anyone.
        """
        new = {key: pair for pair in pairs if (key := _key(pair)) not in self._solved}.values()
        for chain in (each for pair in new for each in pair if each.moves):
            if chain not in self._turns:
                self._turns[chain] = solve_resting(chain)
        self._race([pair for pair in new if not pair[0].meets(pair[1])])
        matches = [pair for pair in new if pair[0].meets(pair[1])]
        for pair, result in zip(matches, once(match_gradient, matches), strict=True):
            self._solved[_key(pair)] = result
            self.effort += _A_MATCH if all(each.routine for each in pair) else _A_LOWERING
            self.effort += result.states if isinstance(result, Gradient) else 0
        found = ((self._solved[_key(pair)], pair) for pair in pairs)
        return [each.gap(*pair) if isinstance(each, Solved) else each for each, pair in found]

    def _race(self, pairs: Sequence[Pair]) -> None:
        """Solve all of each fighter's races together."""
        rivals = defaultdict(list)
        for one, other in (*pairs, *(pair[::-1] for pair in pairs)):
            rivals[one].append(other)
        halves = {
            (one, others[at]): (score, turns, gains)
            for one, others in rivals.items()
            for at, score, turns, gains in race_gradients(one, others, self._turns)
        }
        for one, other in pairs:
            score, turns, gains = halves[one, other]
            self._solved[_key((one, other))] = Gradient(
                score, turns, (gains, halves[other, one][2])
            )
        self.effort += _A_RACE * len(pairs)


def _key(pair: Pair) -> tuple[str, str]:
    return pair[0].fingerprint, pair[1].fingerprint
