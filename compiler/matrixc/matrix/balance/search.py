"""The search. Each round solves one plan exactly, and lets a model of the odds choose the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.progress import tick
from matrixc.matrix.balance.drafts import Drafts, Part, changes_by_fighter
from matrixc.matrix.balance.measure import Measurer
from matrixc.matrix.balance.model import WORTH, Effects, Goal, Model, Plan, log_odds, shifts
from matrixc.matrix.balance.panel import Meeting, estimated, panel_pairings
from matrixc.matrix.odds.influence import Gradient
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.tables import Mode

# The search ends after the first effort, or a third once everyone is roughly on target, though
# never before its first few rounds. With the goal met it goes on to the second, for gentler edits.
_EFFORT, _EFFORT_TO_IMPROVE = 11_000_000, 1_000_000
_FEWEST_ROUNDS, _MOST_ROUNDS, _PATIENCE, _PANEL_ROUNDS = 3, 40, 6, 5
_EFFORT_OF_PLANNING, _EFFORT_OF_COMPILING = 3_000, 10_000
_MOST_CAUTION, _STATES_OF_A_QUICK_ROUND, _STATES_OF_A_SMALL_PAIRING = 3, 60_000, 3_000
_ROUGHLY = 0.02
_EFFORT_OF_PROBING, _COST_WORTH_PROBING = 300_000, 6


class Trial(NamedTuple):
    """A plan, with the figures of each pairing: exact, unless estimated from the panel's."""

    plan: Plan
    solved: list[Gradient]

    @property
    def scores(self) -> Floats:
        return np.array([each.score for each in self.solved])


class Search:
    def __init__(
        self,
        drafts: Drafts,
        parts: Sequence[Part],
        meetings: Sequence[Meeting],
        goal: Goal,
        measurer: Measurer,
    ) -> None:
        self._drafts, self.parts, self.meetings, self.goal = drafts, parts, meetings, goal
        self._measurer, self._effort_before, self.rounds = measurer, measurer.effort, 0
        self._costs = [part.costs.copy() for part in parts]
        """An option that turns out to be unsound costs infinitely much from then on."""
        self._probed: dict[int, Floats] = {}
        """For some numbers, what each option adds to the log-odds of its fighter's pairings."""
        self._uncertainty = np.array([1.0 if part.sets else 2.0 for part in parts])
        """How far off each part's predictions may be."""
        seats = np.array([each[1:] for each in meetings])
        self._signs = [
            (seats[:, 0] == at) * 1.0 - (seats[:, 1] == at) for at in range(len(drafts.entries))
        ]
        start = self._solve((0,) * len(parts), range(len(meetings)))
        assert start is not None
        self.start = start
        self._panel = panel_pairings(meetings, start.solved, len(drafts.entries))
        self.was_cut_short = False
        """Whether the effort ran out before the search had stopped coming nearer."""

    def run(self) -> Trial:
        """Return the gentlest plan found that meets the goal, or else the nearest."""
        goal, first = self.goal, self._resume()
        if goal.within < _ROUGHLY and not (first or self._is_quick):
            # A slow search may run out of effort, so it first brings everyone fairly near.
            self.goal = rough = replace(goal, within=_ROUGHLY)
            first, self.goal = self._improve(None), goal
            if not rough.is_on_target(first.scores):
                return first
        return self._improve(first)

    @property
    def _is_quick(self) -> bool:
        return sum(each.states for each in self.start.solved) < _STATES_OF_A_QUICK_ROUND

    def _improve(self, first: Trial | None) -> Trial:
        goal, random, is_quick = self.goal, np.random.default_rng(0), self._is_quick
        best = latest = self.start
        self.was_cut_short = False
        tried, stalled, misses = {best.plan}, 0, 0
        if first and first is not self.start:
            best, latest, misses = min(best, first, key=self._rank), first, 3 if is_quick else 1
            tried.add(first.plan)
        while self.parts and self._goes_on(best, stalled):
            self.rounds, stalled = self.rounds + 1, stalled + 1
            self._measurer.effort += _EFFORT_OF_PLANNING * len(self.parts)
            # Where a round is quick, it is better to be wrong often than to be cautious.
            caution = misses // 3 if is_quick else misses * (1 + 2 * self._has_a_panel)
            if not goal.is_met(best.scores):
                worth = WORTH * (1 + min(caution, _MOST_CAUTION)) * min(stalled**2, 9)
            elif misses:
                worth = WORTH
            else:
                # A much gentler plan is too far away to predict, so it is allowed to miss at first.
                worth = WORTH * 10 ** random.uniform(-2, -0.5)
            choose = self._choose if is_quick or not self._has_a_panel else self._choose_by_panel
            plan = choose(latest, tried, caution, worth, random)
            if plan is None:
                latest, misses = best, 0
                continue
            tried.add(plan)
            if not self._is_sound(plan):
                stalled -= 1
            elif trial := self._solve(plan, range(len(self.meetings))):
                if choose == self._choose:
                    self._learn(latest, trial)
                if self._rank(trial) < self._rank(best):
                    best, stalled = trial, 0
                has_diverged = goal.loss_of(trial.scores) > 2 * goal.loss_of(best.scores) + 100
                latest = best if has_diverged else trial
                misses = 0 if goal.is_met(trial.scores) else misses + 1
        return best

    def _goes_on(self, best: Trial, stalled: int) -> bool:
        effort = self._measurer.effort - self._effort_before
        if self.goal.is_met(best.scores) and (effort > _EFFORT_TO_IMPROVE or best is self.start):
            return False
        is_far, *_ = self._rank(best)
        if effort > _EFFORT / (1 if is_far else 3) and self.rounds >= _FEWEST_ROUNDS - (not is_far):
            self.was_cut_short = stalled < _PATIENCE / 2
            return False
        is_early = effort < _EFFORT / 2 and not self.goal.is_on_target(best.scores)
        return self.rounds < _MOST_ROUNDS and stalled < _PATIENCE * (
            1 + (self._is_quick or is_early)
        )

    def _resume(self) -> Trial | None:
        """Solve the plan that the kept edits make, if there are any."""
        plan = tuple(part.kept for part in self.parts)
        for number, part in enumerate(self.parts):
            if plan[number] and not part.sets:
                self._probe(number, self.start)
        is_usable = any(plan) and self._is_sound(plan)
        return self._solve(plan, range(len(self.meetings))) if is_usable else None

    def has_two_kinds(self, fighter: int) -> bool:
        """Return whether a fighter plays differently in the two kinds of match."""
        chains = (self._drafts.chains((), (), mode)[fighter] for mode in Mode)
        return len({each.fingerprint for each in chains if each}) > 1

    def name(self, fighter: int) -> str:
        return self._drafts.fighters[fighter].name

    def _rank(self, trial: Trial) -> tuple[bool, bool, bool, float]:
        goal, scores = self.goal, trial.scores
        cost = sum(part.costs[at] for part, at in zip(self.parts, trial.plan, strict=True))
        merit = round(float(cost) + WORTH * goal.loss_of(scores), 6)
        is_far = bool(np.abs(goal.errors(scores)).max() > max(goal.within, _ROUGHLY) + 1e-12)
        return is_far, not goal.is_on_target(scores), not goal.is_met(scores), merit

    @property
    def _has_a_panel(self) -> bool:
        return len(self._panel) <= 0.6 * len(self.meetings)

    def _choose_by_panel(
        self,
        trial: Trial,
        tried: set[Plan],
        caution: int,
        worth: float,
        random: np.random.Generator,
    ) -> Plan | None:
        """Return the best plan of a few rounds in which only the panel's pairings are solved."""
        # The lopsided odds of the start say little about how equals will fare.
        base = log_odds(trial.scores) * (trial is not self.start)
        found, latest = list[Trial](), trial
        for step in range(_PANEL_ROUNDS):
            seen, raised = tried | {each.plan for each in found}, min(worth * 2**step, 8 * WORTH)
            plan = self._choose(latest, seen, caution + step, max(worth, raised), random)
            if plan and self._is_sound(plan) and (some := self._solve(plan, self._panel)):
                known = dict(zip(self._panel, some.solved, strict=True))
                found.append(Trial(plan, estimated(self.meetings, known, base, trial.solved)))
                self._learn(latest, latest := found[-1])
                if self.goal.is_met(latest.scores):
                    break
        return min(found, key=self._rank).plan if found else None

    def _learn(self, before: Trial, after: Trial) -> None:
        """Raise the uncertainty of the parts that changed, by their fighter's prediction error."""
        if before is not self.start:
            predicted = self.goal.errors(self._model(before).predict(after.plan))
            residuals = np.abs(self.goal.errors(after.scores) - predicted)
            for number in np.flatnonzero(np.not_equal(before.plan, after.plan)).tolist():
                own = [at == self.parts[number].fighter for _, at in self.goal.aims]
                self._uncertainty[number] += 30 * residuals[own].max(initial=0)

    def _choose(
        self,
        trial: Trial,
        tried: set[Plan],
        caution: int,
        worth: float,
        random: np.random.Generator,
    ) -> Plan | None:
        """Return the next plan. Numbers are tried where rolls fall short, or take many edits."""
        tick()
        goal, model, effort = self.goal, self._model(trial), self._measurer.effort
        uncertainty = min(caution, _MOST_CAUTION) * self._uncertainty
        found = model.best(tried, uncertainty, worth, random)
        scores = model.predict(found or trial.plan)
        needs = np.zeros(len(self._signs))
        for part, option in zip(self.parts, found or trial.plan, strict=True):
            needs[part.fighter] += part.costs[option] * (not caution)
        misses = np.abs(goal.errors(scores))
        if caution and self._is_quick:
            # The model may keep promising what rolls alone never deliver.
            misses = np.maximum(misses, np.abs(goal.errors(trial.scores)))
        for (_, at), miss in zip(goal.aims, misses, strict=True):
            needs[at] += 2 * _COST_WORTH_PROBING * (miss > goal.within)
        needs += 2 * _COST_WORTH_PROBING * (np.abs(self._signs) @ goal.lopsided(scores) > 0)
        known = len(self._probed)
        for at in np.argsort(-needs.round(6), kind="stable"):
            if (
                needs[at] > _COST_WORTH_PROBING
                and self._measurer.effort < effort + _EFFORT_OF_PROBING
            ):
                for number, part in enumerate(self.parts):
                    if part.fighter == at and not (part.sets or number in self._probed):
                        self._probe(number, trial)
        if len(self._probed) == known:
            return found
        return self._model(trial).best(tried, uncertainty, worth, random)

    def _probe(self, number: int, trial: Trial) -> None:
        """Measure a number, which has no gradient, in a few pairings that stand for the rest."""
        signs = self._signs[self.parts[number].fighter]
        own = sorted(np.flatnonzero(signs).tolist(), key=lambda at: trial.solved[at].states)
        smallest = {self.meetings[at][0]: at for at in reversed(own)}
        small = [at for at in own if trial.solved[at].states < _STATES_OF_A_SMALL_PAIRING][:8]
        worst = max(own, key=lambda at: round(abs(trial.solved[at].score - 0.5), 6))
        chosen = sorted(
            {*smallest.values(), *small, *[worst] * self.goal.is_on_target(trial.scores)}
        )
        self._probed[number] = found = np.zeros((len(self._costs[number]), len(signs)))
        for option in range(1, len(found)):
            self._measurer.effort += _EFFORT_OF_COMPILING
            plan = (*trial.plan[:number], option, *trial.plan[number + 1 :])
            if self._is_sound(plan) and (probe := self._solve(plan, chosen)):
                rises = log_odds(probe.scores) - log_odds(trial.scores[chosen])
                for mode in smallest:
                    same = np.array([each[0] is mode for each in self.meetings])
                    found[option] += same * signs * (rises * signs[chosen])[same[chosen]].mean()
                found[option, chosen] = rises
            else:
                self._costs[number][option] = np.inf

    def _model(self, trial: Trial) -> Model:
        parts = [self.effects(number, trial) for number in range(len(self.parts))]
        owners = [part.fighter for part in self.parts]
        return Model(self.goal, trial.plan, trial.scores, parts, owners)

    def effects(self, number: int, trial: Trial, part: Part | None = None) -> Effects:
        """Predict what each option of a part would change, from a plan that has been solved."""
        costs, now = part.costs if part else self._costs[number], trial.plan[number]
        part = part or self.parts[number]
        fighters = [part.fighter, *(at for at, _ in part.sets)]
        pairings = np.flatnonzero(sum(np.abs(self._signs[at]) for at in fighters))
        if not len(pairings) or not (part.sets or number in self._probed):
            return Effects(costs[:1], np.zeros(1, np.intp), np.zeros((1, 1)))
        if not part.sets:
            probed = self._probed[number][:, pairings]
            return Effects(costs, pairings, probed - probed[now])
        found = np.zeros((len(costs), len(pairings)))
        for (at, move_set), options in zip(part.sets, part.chances, strict=True):
            if len(own := np.flatnonzero(signs := self._signs[at][pairings])):
                solved = [(trial.solved[pairings[n]], int(signs[n] < 0)) for n in own]
                gains = np.array([each.gains[seat][move_set.name] for each, seat in solved])
                scores = np.array([each.score for each, _ in solved])
                found[:, own] += signs[own] * shifts(options, options[now], gains, scores)
        return Effects(costs, pairings, found)

    def _is_sound(self, plan: Plan) -> bool:
        """Return whether every sheet can be written with no new fault. Bar what cannot."""
        is_sound = True
        for fighter, changes in changes_by_fighter(self.parts, plan).items():
            rewriter = self._drafts.rewriters[fighter]
            if rewriter.read_back(changes) is None:
                is_sound = False
                fault = next(
                    change
                    for count, change in enumerate(changes, start=1)
                    if rewriter.read_back(changes[:count]) is None
                )
                for part, costs in zip(self.parts, self._costs, strict=True):
                    costs[[fault in option for option in part.options]] = np.inf
        return is_sound

    def _solve(self, plan: Plan, chosen: Sequence[int]) -> Trial | None:
        """Solve some of the pairings, unless the plan leaves one without odds."""
        pairings = [self.meetings[at] for at in chosen]
        try:
            modes = dict.fromkeys(mode for mode, _, _ in pairings)
            chains = {mode: self._drafts.chains(self.parts, plan, mode) for mode in modes}
            pairs = [(chains[mode][a], chains[mode][b]) for mode, a, b in pairings]
            solved = self._measurer.solve([(a, b) for a, b in pairs if a and b])
        except UsageError:
            return None
        found = [each for each in solved if isinstance(each, Gradient)]
        return Trial(plan, found) if len(found) == len(pairings) else None
