"""Predicts the odds of any plan from the gradients of one, and finds a good plan by that.

A plan picks one option for each part, a part being a set or a number. The parts' effects on a
pairing are added up in its log-odds, where they are most nearly independent.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.tables import Mode

Plan = tuple[int, ...]

WORTH = 4.0
"""The most cost that is worth paying for a point of loss."""
_SLACK = 1e-12
_SWEEPS, _NOISE = 7, 0.03
_CHEAPEST, _DEAR = 400, 1_000


@dataclass(frozen=True)
class Goal:
    """What the scores of a list of pairings should come to."""

    aims: Sequence[tuple[Mode, int]]
    """The kind of match and the fighter of each strength that has a target."""
    weights: Floats
    """The share of each pairing's lead over a half in each of those."""
    targets: Floats
    within: float
    even: NDArray[np.bool_]
    """The pairings that should be no further from a half than `pairs`."""
    pairs: float

    def strengths(self, scores: Floats) -> Floats:
        return np.asarray(0.5 + (scores - 0.5) @ self.weights)

    def errors(self, scores: Floats) -> Floats:
        return np.asarray(self.strengths(scores) - self.targets)

    def is_on_target(self, scores: Floats) -> bool:
        return bool((np.abs(self.errors(scores)) <= self.within + _SLACK).all())

    def lopsided(self, scores: Floats) -> NDArray[np.bool_]:
        return self.even & (np.abs(scores - 0.5) > self.pairs + _SLACK)

    def is_met(self, scores: Floats) -> bool:
        return self.is_on_target(scores) and not self.lopsided(scores).any()

    def loss(self, errors: Floats, scores: Floats, even: NDArray[np.bool_]) -> Floats:
        """Return about how many points are missed. Strengths count for far more than pairings."""
        share = min(0.3 * len(self.targets) / max(self.even.sum(), 1), 0.2)
        pairs = _penalty(np.abs(scores - 0.5) - self.pairs) @ even
        return np.asarray(_penalty(np.abs(errors) - self.within).sum(axis=-1) + share * pairs)

    def loss_of(self, scores: Floats) -> float:
        return float(self.loss(self.errors(scores), scores, self.even))

    def risk(self, errors: Floats) -> Floats:
        """Return a loss that grows towards the edge of the targets, where a small error misses."""
        excess = np.clip(np.abs(errors) / max(self.within, 1e-4) - 0.4, 0, 0.6)
        return np.asarray((excess**2).sum(axis=-1))


def _penalty(excess: Floats) -> Floats:
    points = 100 * np.maximum(excess - _SLACK, 0)
    return np.asarray(points + points**2 / 3 + (points > 0) / 2)


class Effects(NamedTuple):
    """What each option of one part costs, and what it adds to the log-odds of some pairings."""

    costs: Floats
    pairings: NDArray[np.intp]
    shifts: Floats


def log_odds(scores: Floats) -> Floats:
    bounded = np.clip(scores, 1e-9, 1 - 1e-9)
    return np.asarray(np.log(bounded / (1 - bounded)))


def scores_of(odds: Floats) -> Floats:
    return np.asarray(0.5 + np.tanh(odds / 2) / 2)


def shifts(options: Floats, now: Floats, gains: Floats, scores: Floats) -> Floats:
    """Predict how log-odds change if a set's rows go from the chances `now` to each option's.

    `gains` has the gradient of each score. A fighter's pace is about proportional to the chance of
    its good rows, so those count by their logarithm.
    """
    slopes = (gains - (gains @ now)[:, None]) / np.maximum(scores * (1 - scores), 1e-9)[:, None]
    good, bad = np.maximum(slopes, 0), np.minimum(slopes, 0)
    size = good @ now + 1e-12
    growth = np.maximum((options @ good.T + 1e-12) / size, 0.02)
    return np.asarray(size * np.log(growth) + (options - now) @ bad.T)


def _cheapest_of_each(costs: Floats, effects: Floats) -> NDArray[np.intp]:
    """Return the index of the cheapest for each rounded effect. The dear are rounded further."""

    def firsts(ranked: NDArray[np.intp], step: int) -> NDArray[np.intp]:
        keys = (effects[ranked] / step).round() @ 1e6 ** np.arange(effects.shape[1])
        return ranked[np.sort(np.unique(keys, return_index=True)[1])]

    best = firsts(costs.round(6).argsort(kind="stable"), 1)
    cheap, dear, step = best[:_CHEAPEST], best[_CHEAPEST:], 1
    while len(dear) > _DEAR:
        dear = firsts(dear, step := 2 * step)
    return np.concatenate([cheap, dear])


class Model:
    """The odds near a plan whose `scores` are known. `owners` has each part's fighter."""

    def __init__(
        self,
        goal: Goal,
        plan: Plan,
        scores: Floats,
        parts: Sequence[Effects],
        owners: Sequence[int],
    ) -> None:
        self._goal, self._plan, self._parts, self._owners = goal, plan, parts, owners
        self._odds = log_odds(scores)

    def predict(self, plan: Plan) -> Floats:
        return scores_of(self._after(self._parts, plan))

    def _after(self, parts: Sequence[Effects], plan: Iterable[int]) -> Floats:
        odds = self._odds.copy()
        for part, option in zip(parts, plan, strict=True):
            odds[part.pairings] += part.shifts[option]
        return odds

    def best(
        self, tried: Container[Plan], uncertainty: Floats, worth: float, random: np.random.Generator
    ) -> Plan | None:
        """Return the plan of least cost plus loss that was found, among those not yet tried.

        `uncertainty` has what a step in each part costs, for the model's error there. With any, so
        does a narrow success. `worth` is the cost to pay for a point of loss.
        """
        goal, parts, is_careful = self._goal, [], bool(uncertainty.any())
        for part, now, error in zip(self._parts, self._plan, uncertainty, strict=True):
            steps = 2 * np.abs(part.shifts).mean(axis=1) + 0.2 * (np.arange(len(part.costs)) != now)
            parts.append(part._replace(costs=part.costs + error * steps))

        def merit(plan: Plan) -> float:
            cost = sum(part.costs[at] for part, at in zip(parts, plan, strict=True))
            scores = self.predict(plan)
            loss = goal.loss_of(scores) + is_careful * goal.risk(goal.errors(scores))
            return round(float(cost + worth * loss), 6)

        owners = np.array(self._owners)
        own = {at: np.flatnonzero(owners == at) for at in dict.fromkeys(self._owners)}
        sheets, picks = zip(*(self._combined(at, parts, own[at]) for at in own), strict=True)
        found, stay = [], [0] * len(sheets)
        # While a miss weighs little, only the edits that do most for their cost are kept.
        starts = [(stay, 0.03), (stay, 1.0)]
        if len(sheets) > 1:
            _, furthest = goal.aims[
                int(np.abs(goal.errors(scores_of(self._odds))).round(6).argmax())
            ]
            _, anyone = goal.aims[int(random.integers(len(goal.aims)))]
            by_fighter = dict(zip(own, sheets, strict=True))
            starts += [(self._level_with(at, by_fighter), worth / 3) for at in (furthest, anyone)]
        for start, lightest in starts:
            weights = np.geomspace(min(lightest, worth), worth, _SWEEPS)
            *_, chosen = self._descend(sheets, list(start), weights, is_careful, random)
            plan = np.zeros(len(parts), int)
            for numbers, options, at in zip(own.values(), picks, chosen, strict=True):
                plan[numbers] = options[at]
            found.append(tuple(plan.tolist()))
            found += self._descend(parts, plan.tolist(), [worth] * 2, is_careful, random)
        return min((plan for plan in found if plan not in tried), key=merit, default=None)

    def _level_with(self, model: int, sheets: dict[int, Effects]) -> list[int]:
        """Return the option that brings each fighter nearest to one of them.

        A descent cannot move them all at once, as it must if that one is hard to move.
        """
        goal, found = self._goal, []
        count = len({at for _, at in goal.aims})
        leads = (self._odds @ goal.weights - log_odds(goal.targets)) * (count - 1) / count
        level = {
            mode: lead for (mode, at), lead in zip(goal.aims, leads, strict=True) if at == model
        }
        wanted = np.array([level.get(mode, 0) for mode, _ in goal.aims]) - leads
        for fighter, (costs, pairings, shifts) in sheets.items():
            own = [at == fighter for _, at in goal.aims]
            misses = np.abs(shifts @ goal.weights[pairings][:, own] - wanted[own]).sum(axis=1)
            found.append(int((costs + 25 * misses).round(6).argmin()))
        return found

    def _combined(
        self, fighter: int, parts: Sequence[Effects], numbers: NDArray[np.intp]
    ) -> tuple[Effects, NDArray[np.intp]]:
        """Join a fighter's parts into one, and return which of their options each of its own has.

        This is a knapsack over the fighter's strengths. Changing one part at a time would miss the
        pairs of edits that close a gap between the two kinds of match.
        """
        goal = self._goal
        weights = goal.weights[:, [at == fighter for _, at in goal.aims]] / max(goal.within, 0.002)
        costs, effects = np.zeros(1), np.zeros((1, weights.shape[1]))
        picks = np.zeros((1, 0), np.intp)
        for part in (parts[at] for at in numbers):
            own = part.shifts @ weights[part.pairings]
            useful = _cheapest_of_each(part.costs, own)
            costs = np.add.outer(costs, part.costs[useful]).ravel()
            effects = (effects[:, None] + own[useful]).reshape(len(costs), -1)
            best = _cheapest_of_each(costs, effects)
            picks = np.column_stack([picks[best // len(useful)], useful[best % len(useful)]])
            costs, effects = costs[best], effects[best]
        pairings = np.unique(np.concatenate([parts[at].pairings for at in numbers]))
        total = np.zeros((len(costs), len(pairings)))
        for at, options in zip(numbers, picks.T, strict=True):
            total[:, pairings.searchsorted(parts[at].pairings)] += parts[at].shifts[options]
        return Effects(costs, pairings, total), picks

    def _descend(
        self,
        parts: Sequence[Effects],
        plan: list[int],
        weights: Iterable[float],
        is_careful: bool,
        random: np.random.Generator,
    ) -> Iterator[Plan]:
        """Yield the plan after each sweep of a coordinate descent, with the loss at each weight."""
        goal, odds = self._goal, self._after(parts, plan)
        errors = goal.errors(scores_of(odds))
        open_parts = [at for at, part in enumerate(parts) if len(part.costs) > 1]
        for weight in weights:
            for at in random.permutation(open_parts).tolist():
                costs, pairings, shifts = parts[at]
                after = odds[pairings] + shifts - shifts[plan[at]]
                scores = scores_of(after)
                moved = errors + (scores - scores[plan[at]]) @ goal.weights[pairings]
                loss = goal.loss(moved, scores, goal.even[pairings]) + is_careful * goal.risk(moved)
                merits = costs + weight * loss - _NOISE * random.gumbel(size=len(costs))
                # Rounding keeps the last bits, which differ between machines, out of a tie.
                plan[at] = option = int(merits.round(6).argmin())
                odds[pairings], errors = after[option], moved[option]
            yield tuple(plan)
