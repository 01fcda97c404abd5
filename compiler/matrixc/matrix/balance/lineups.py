"""Measures a roster in which every character may be a draft, and predicts each next edit.

A race is a dot product of two fighters' terms, so one matrix product tries every edit against every
opponent. Any other pair has to be solved, and its gradient predicts an edit to first order.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import nan
from typing import NamedTuple

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.matrix.balance.edits import Draft, Move, Original, moves, sample
from matrixc.matrix.balance.search import MOST_EDITS
from matrixc.matrix.balance.strength import (
    RaceEstimator,
    by_set,
    cost_of_pair,
    require_affordable,
    squarings_to_finish,
)
from matrixc.matrix.odds.chain import Chain, Layout
from matrixc.matrix.odds.influence import in_match
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.race.timeline import timeline
from matrixc.matrix.odds.race.turn import solve_resting
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.states import StateSpace
from matrixc.matrix.tables import Mode

# Past this many positions, following every edit through a race costs more than solving the best.
_LARGEST_ESTIMATED = 40
_MOST_MOVES = 2_000
_COST_OF_A_GRADIENT = 3
_COST_OF_A_FORECAST = 2e-3


class Lineup(NamedTuple):
    """A draft of each character. The first axis of each array is the kind of match."""

    drafts: tuple[Draft, ...]
    wins: Floats
    """The row's chance to beat the column, when a toss decides who goes first."""
    errors: Floats
    """Each strength less its target, or 0 for a character with nobody to be measured against."""


class Options(NamedTuple):
    """The drafts that have one more edit than another, and a row of each array for each of them."""

    drafts: list[Draft]
    moves: np.ndarray
    """The set, the source and the sink."""
    shares: Floats
    """The share of the set's throws that moves."""
    penalties: Floats


class Lineups:
    """Measures lineups, and counts the effort `spent` in the units of `Evaluator.cost`.

    `weights` holds, for each kind of match, the share of each column in each row's strength.
    """

    def __init__(
        self,
        originals: Sequence[Original],
        modes: Sequence[Mode],
        wins: Floats,
        weights: Floats,
        targets: Floats,
    ) -> None:
        self._weights, self._targets = weights, targets * weights.any(axis=2)
        self._chains = [[each.chains.get(mode) for each in originals] for mode in modes]
        self._estimators = _estimators(originals)
        for at in range(len(originals)):
            for _, chain, _, solved in self._opponents(at):
                require_affordable(chain, solved.values())
        self.spent = 0.0
        self.start = self._lineup(tuple(map(Draft, originals)), np.nan_to_num(wins))
        self._places = {original: at for at, original in enumerate(originals)}
        self.is_approximate = any(each.followers for each in originals) or any(
            chain not in self._estimators for each in originals for chain in each.chains.values()
        )
        """Whether some forecasts are first-order, or ignore how a lender meets its borrower."""
        few, many = lru_cache(maxsize=2 * len(originals) + 64), lru_cache(maxsize=20_000)
        self.options, self._option_terms = few(self._options), few(self._terms_of_options)
        self._moves, self._terms = many(self._list_moves), many(self._terms_of)
        self._space, self._gradient = few(StateSpace), many(self._find_gradient)
        self._chance = many(self._solve_pair)

    def changed_by(self, lineup: Lineup, draft: Draft) -> dict[int, Draft]:
        """Return, by their places, a draft and those of the borrowers whom its edit changes."""
        assert draft.move is not None
        followers = draft.original.followers.get(draft.move.set_number, ())
        places = (self._places[original] for original, _ in followers)
        changed = {at: lineup.drafts[at].following(draft) for at in places}
        return {self._places[draft.original]: draft} | changed

    def with_draft(self, lineup: Lineup, at: int, draft: Draft) -> Lineup:
        """Return the lineup with one character changed. It has NaN if a match may not end."""
        wins = lineup.wins.copy()
        for mode, chain, racing, solved in self._opponents(at):
            if racing:
                ours = self._terms(draft, chain)
                wins[mode, at, racing] = self._races(ours, lineup, mode, racing)
            for other, theirs in solved.items():
                wins[mode, at, other] = self._chance(draft, chain, lineup.drafts[other], theirs)
        wins[:, :, at] = 1 - wins[:, at]
        return self._lineup((*lineup.drafts[:at], draft, *lineup.drafts[at + 1 :]), wins)

    def forecast(self, lineup: Lineup, at: int) -> Floats:
        """Return the `errors` to be expected of each of a character's `options`."""
        draft = lineup.drafts[at]
        options = self.options(draft)
        terms = partial(self._option_terms, draft)
        errors = lineup.errors + self._shifts(lineup, at, options, terms)
        # The effects of an edit on its lender and on each borrower are simply added.
        for number, followers in draft.original.followers.items():
            shared = np.flatnonzero(options.moves[:, 0] == number)
            for other in dict.fromkeys(self._places[each] for each, _ in followers if shared.size):
                drafts = [lineup.drafts[other].following(options.drafts[n]) for n in shared]
                terms = partial(self._follow, drafts)
                errors[shared] += self._shifts(lineup, other, _as_options(drafts), terms)
        return np.asarray(errors)

    def _shifts(
        self, lineup: Lineup, at: int, options: Options, terms: Callable[[Chain], Floats]
    ) -> Floats:
        """Return how each option would move everyone's strength, if one character alone changed."""
        draft = lineup.drafts[at]
        rises = np.zeros((len(options.drafts), *lineup.errors.shape))
        self.spent += _COST_OF_A_FORECAST * rises.size + 10
        for mode, chain, racing, solved in self._opponents(at):
            now = lineup.wins[mode, at]
            if racing:
                rises[:, mode, racing] = (
                    self._races(terms(chain), lineup, mode, racing) - now[racing]
                )
            for other, theirs in solved.items():
                gradient = self._gradient(draft, chain, lineup.drafts[other], theirs)
                number, source, sink = options.moves.T
                rise = (gradient[number, sink] - gradient[number, source]) * options.shares
                rises[:, mode, other] = _corrected(now[other], rise)
        shifts = -rises * self._weights[:, :, at]
        shifts[:, :, at] += (rises * self._weights[:, at]).sum(axis=2)
        return np.asarray(shifts)

    def _lineup(self, drafts: tuple[Draft, ...], wins: Floats) -> Lineup:
        return Lineup(drafts, wins, (wins * self._weights).sum(axis=2) - self._targets)

    def _opponents(self, at: int) -> list[tuple[int, Chain, list[int], dict[int, Chain]]]:
        """Return, for each kind of match, a character's chain, whom it races, and the rest."""
        found = []
        for mode, (chains, weights) in enumerate(zip(self._chains, self._weights, strict=True)):
            if chain := chains[at]:
                counted = np.flatnonzero(weights[at] + weights[:, at]).tolist()
                others = {other: theirs for other in counted if (theirs := chains[other])}
                racing = [
                    n for n, theirs in others.items() if {chain, theirs} <= self._estimators.keys()
                ]
                found.append((mode, chain, racing, {n: others[n] for n in others.keys() - racing}))
        return found

    def _options(self, draft: Draft) -> Options:
        original = draft.original
        possible = [
            move
            for number in range(len(original.sets))
            for move in self._moves(original, number, draft.layout(number))
        ]
        possible = sample(possible, _MOST_MOVES)
        self.spent += len(possible)
        return _as_options([Draft(original, draft, move) for move in possible])

    def _list_moves(self, original: Original, number: int, layout: Layout) -> list[Move]:
        # On a d100, one roll at a time would take too many edits.
        return moves(original, number, layout, ranges=max(map(len, layout)) > MOST_EDITS)

    # Races

    def _races(self, terms: Floats, lineup: Lineup, mode: int, others: list[int]) -> Floats:
        """Return the chance that fighters with these terms beat each of `others`."""
        chains = self._chains[mode]
        theirs = np.concatenate([self._terms(lineup.drafts[at], chains[at]) for at in others])
        rolling, waiting = np.hsplit(theirs, 2)
        return np.asarray((1 + terms @ np.hstack([waiting, -rolling]).T) / 2)

    def _terms_of(self, draft: Draft, chain: Chain) -> Floats:
        return self._follow([draft], chain)

    def _terms_of_options(self, draft: Draft, chain: Chain) -> Floats:
        return self._follow(self.options(draft).drafts, chain)

    def _follow(self, drafts: list[Draft], chain: Chain) -> Floats:
        estimator = self._estimators[chain]
        self.spent += estimator.cost * (len(drafts) + 20)
        return np.concatenate(
            [np.hstack(each, dtype=np.float32) for each in estimator.terms(drafts)]
        )

    # Other pairs

    def _solver(
        self, draft: Draft, chain: Chain, other: Draft, theirs: Chain, tag_rows: bool = False
    ) -> Solver:
        pair = draft.edited(chain), other.edited(theirs)
        return Solver(*pair, spaces=self._space, tag_rows=tag_rows)

    def _solve_pair(self, draft: Draft, chain: Chain, other: Draft, theirs: Chain) -> float:
        self.spent += cost_of_pair(chain, theirs)
        try:
            return self._solver(draft, chain, other, theirs).after_toss
        except UsageError:
            return nan

    def _find_gradient(self, draft: Draft, chain: Chain, other: Draft, theirs: Chain) -> Floats:
        self.spent += _COST_OF_A_GRADIENT * cost_of_pair(chain, theirs)
        with np.errstate(all="ignore"):
            gains = in_match(self._solver(draft, chain, other, theirs, tag_rows=True)).gains
        return by_set(draft.original, chain, gains)


def _as_options(drafts: list[Draft]) -> Options:
    last = [(each.original, each.move) for each in drafts if each.move]
    return Options(
        drafts,
        np.array([(move.set_number, move.source, move.sink) for _, move in last]),
        np.array([move.throws / each.sets[move.set_number].dice.throws for each, move in last]),
        np.array([each.penalty for each in drafts]),
    )


def _estimators(originals: Sequence[Original]) -> dict[Chain, RaceEstimator]:
    """Return an estimator for each chain that can have one. They all have the same times."""
    owners = {
        chain: original
        for original in originals
        for chain in original.chains.values()
        if not chain.touches and chain.size <= _LARGEST_ESTIMATED
    }
    lines = [timeline(solve_resting(chain)) for chain in owners]
    doubled = squarings_to_finish(lines) if lines else 0
    return {chain: RaceEstimator(original, chain, doubled) for chain, original in owners.items()}


def _corrected(chance: float, rise: Floats) -> Floats:
    """Correct a first-order estimate of the change in win chance.

    The odds p / (1 - p) are more nearly linear than p in the throws of any one row.
    """
    factor = np.maximum(1 + rise / max(chance * (1 - chance), 1e-9), 0.05)
    return np.asarray(chance * factor / (chance * factor + 1 - chance) - chance)
