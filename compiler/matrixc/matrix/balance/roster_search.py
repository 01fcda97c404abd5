"""Searches for a roster's edits with a beam: narrow at first, then wider in the hope of fewer."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import islice
from operator import itemgetter

import numpy as np

from matrixc.core.progress import Progress
from matrixc.matrix.balance.edits import Draft
from matrixc.matrix.balance.lineups import Lineup, Lineups
from matrixc.matrix.balance.rewrite import Rewriter
from matrixc.matrix.balance.search import WORTHWHILE
from matrixc.matrix.odds.markov import Floats

# The search ends after this much effort, or after the second figure once it has met the targets.
_EFFORT, _EFFORT_AFTER_A_HIT = 1_500_000, 200_000
_WIDTHS = (1, 3, 9, 27, 81)
_EDITS_EACH = 6
_PATIENCE = 2
_MOST_TO_EDIT = 12
_EXTRA_CANDIDATES = 5
_COST_OF_CONFIRMING = 3_000
_UNTIDINESS = np.array([0.2, 0.02])
"""How much further from the targets a lineup seems, for each maneuver lost and range broken."""

_Candidate = tuple[float, Lineup, Draft]


class RosterSearch:
    """One search. `confirm` says whether a lineup can be written, and then meets the targets."""

    def __init__(
        self,
        lineups: Lineups,
        within: float,
        rewriters: Sequence[Rewriter],
        confirm: Callable[[Lineup], bool],
        progress: Progress | None,
    ) -> None:
        self._lineups, self._within, self._rewriters = lineups, within, rewriters
        self._confirm, self._progress = confirm, progress
        self._effort: float = _EFFORT
        self._nearest = [lineups.start]
        self.was_cut_short = False
        """Whether the effort ran out while the narrowest beam was still coming nearer."""

    def run(self) -> list[Lineup]:
        """Return the lineups that meet the targets, or else the nearest few. The best is first."""
        if self._confirm(self._lineups.start):
            return [self._lineups.start]
        hits, most_edits = [], _EDITS_EACH * len(self._rewriters)
        for width in _WIDTHS:
            if hit := self._beam(width, most_edits):
                hits.append(hit)
                # As many edits are worth finding again only if they might lose fewer maneuvers.
                most_edits = _edits(hit) - (not _penalty(hit)[0])
                self._effort = min(self._effort, max(self._lineups.spent, _EFFORT_AFTER_A_HIT))
            if self._lineups.spent >= self._effort:
                self.was_cut_short = width == _WIDTHS[0]
                break
        return sorted(hits, key=lambda hit: (_edits(hit), *_penalty(hit))) or self._nearest[::-1]

    def _beam(self, width: int, most_edits: int) -> Lineup | None:
        """Add one edit at a time to the `width` nearest lineups, until one meets the targets."""
        beam, seen = [self._lineups.start], set[object]()
        least, stalled = self._distance(beam[0]), 0
        for _ in range(most_edits):
            tried = width + _EXTRA_CANDIDATES * self._lineups.is_approximate
            beam = sorted(islice(self._children(beam, seen), tried), key=self._rank)[:width]
            if not beam:
                break
            for lineup in beam:
                if not self._excess(lineup.errors).any():
                    self._lineups.spent += _COST_OF_CONFIRMING
                    if self._confirm(lineup):
                        return lineup
            nearest = min(beam, key=self._distance)
            if self._cost(nearest) < self._cost(self._nearest[-1]):
                self._nearest.append(nearest)
            stalled = stalled + 1 if self._distance(nearest) > least - WORTHWHILE / 5 else 0
            least = min(least, self._distance(nearest))
            if stalled > _PATIENCE:
                break
        return None

    def _children(self, beam: list[Lineup], seen: set[object]) -> Iterator[Lineup]:
        """Yield the new lineups that have one more edit, the most promising first."""
        each = [self._candidates(lineup, at) for lineup in beam for at in self._to_edit(lineup)]
        for _, lineup, draft in merge(*each, key=itemgetter(0)):
            if not self._has_effort_left():
                return
            changed = self._lineups.changed_by(lineup, draft)
            effect = tuple(changed.get(at, old).effect for at, old in enumerate(lineup.drafts))
            are_sound = (self._rewriters[at].is_sound(new) for at, new in changed.items())
            if effect not in seen and all(are_sound):
                seen.add(effect)
                child = lineup
                for at, new in changed.items():
                    child = self._lineups.with_draft(child, at, new)
                if np.isfinite(child.errors).all():
                    yield child

    def _to_edit(self, lineup: Lineup) -> list[int]:
        """Return the characters that can be edited, or in a large roster those furthest out."""
        furthest = np.argsort(-np.abs(lineup.errors).max(axis=0).round(6), kind="stable").tolist()
        able = (at for at in furthest if self._lineups.options(lineup.drafts[at]).drafts)
        return list(islice(able, _MOST_TO_EDIT))

    def _candidates(self, lineup: Lineup, at: int) -> Iterator[_Candidate]:
        if not self._has_effort_left():
            return
        options = self._lineups.options(lineup.drafts[at])
        others = _penalty(lineup) - lineup.drafts[at].penalty
        scores = self._scores(self._lineups.forecast(lineup, at), options.penalties + others)
        for option in np.argsort(scores, kind="stable")[: np.isfinite(scores).sum()]:
            yield float(scores[option]), lineup, options.drafts[option]

    def _scores(self, errors: Floats, penalties: Floats) -> Floats:
        """Return a figure that is lower for a better lineup, and below 0 for one on target."""
        untidiness = 1 + penalties @ _UNTIDINESS
        excess = self._excess(errors).sum(axis=(-2, -1))
        spread = np.sqrt((errors**2).sum(axis=(-2, -1)))
        # The excess favours bringing one character all the way, and the spread the worst of them.
        off_target = (excess + spread / 2) * untidiness
        scores = np.where(excess == 0, -1 / (untidiness + spread / 10), off_target)
        # Rounding keeps the last bits, which differ between machines, from settling a tie.
        return np.asarray(scores.round(6))

    def _rank(self, lineup: Lineup) -> float:
        return float(self._scores(lineup.errors, _penalty(lineup)))

    def _excess(self, errors: Floats) -> Floats:
        return np.asarray(np.maximum(np.abs(errors) - self._within, 0))

    def _distance(self, lineup: Lineup) -> float:
        return float(np.linalg.norm(self._excess(lineup.errors)))

    def _cost(self, lineup: Lineup) -> float:
        return self._distance(lineup) + WORTHWHILE * _edits(lineup)

    def _has_effort_left(self) -> bool:
        if self._progress:
            self._progress(min(int(100 * self._lineups.spent / self._effort), 100), 100)
        return self._lineups.spent < self._effort


def _edits(lineup: Lineup) -> int:
    return sum(len(draft.edits) for draft in lineup.drafts)


def _penalty(lineup: Lineup) -> Floats:
    return np.asarray(np.sum([draft.penalty for draft in lineup.drafts], axis=0))
