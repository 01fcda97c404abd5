"""Measures where a fighter's rolls are made, and the gradient of its chance to win in each row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np

from matrixc.core.errors import UsageError
from matrixc.core.rule import Who
from matrixc.matrix.effects import COIN, Action
from matrixc.matrix.odds.chain import Chain
from matrixc.matrix.odds.machine import ENDS, NO_ROW
from matrixc.matrix.odds.markov import (
    LOST,
    WON,
    Floats,
    absorb,
    rounds_begun,
    win_chances,
    with_endings,
)
from matrixc.matrix.odds.pairings import Solved
from matrixc.matrix.odds.race.turn import Turn, roll_chances, solve_resting, stackable
from matrixc.matrix.odds.solver import Solver
from matrixc.matrix.odds.states import Group
from matrixc.matrix.program import Note
from matrixc.matrix.tables import Character

# What each end of the match means in seat 0's turn, and in seat 1's.
_ENDINGS = (Action.WIN, Action.LOSE, Action.DRAW), (Action.LOSE, Action.WIN, Action.DRAW)

Way = tuple[str | None, Action]
"""An action that ends a match, and the fighter's set, or None if it is the opponent's turn."""


class Influence(NamedTuple):
    """A fighter's figures, after a toss to go first. Sets and rows are indexed in order."""

    times: Floats
    """How often each row of each set is followed."""
    gains: Floats
    """For each set and row, the set's rolls times the mean rise in score on rolling that row."""
    endings: dict[Way, float]
    """The chance of each way in which the match can end."""

    @property
    def rolls(self) -> Floats:
        return np.asarray(self.times.sum(axis=1))


class Gradient(NamedTuple):
    """A match's figures after a toss to go first, and how they depend on either sheet's rows."""

    score: float
    """The first fighter's."""
    turns: float
    gains: Sequence[dict[str, Floats]]
    """For each fighter and each of its sets, the rise in its own score per chance of each row."""
    states: int = 0


def mean_influence(
    chain: Chain, opponents: Sequence[Chain], touching: Iterable[Influence]
) -> Influence:
    """Return the mean over the opponents, given the figures against those that it touches."""
    racing = [solve_resting(each) for each in opponents if not chain.meets(each)]
    races = (
        _by_set(chain, *(each.sum(axis=0) for each in r[:3])) for _, r in _races(chain, racing)
    )
    parts = [*races, *touching]
    endings: dict[Way, float] = defaultdict(float)
    for way, chance in (each for part in parts for each in part.endings.items()):
        endings[way] += chance / len(opponents)
    times, gains = np.sum([part[:2] for part in parts], axis=0) / len(opponents)
    return Influence(times, gains, endings)


def match_gradient(one: Chain, other: Chain) -> Gradient | Solved:
    """Return the gradient of a match or, if it has no odds, the reason.

    It is exact between basic fighters. Where a bonus or a rule can change a roll, it supposes that
    a row would be worth as much on other rolls as it is on its own.
    """
    try:
        solved = Solved.by(solver := Solver(one, other, tag_rows=True))
    except UsageError as error:
        return Solved.refused(error)
    if not solved.after_toss:
        return solved
    sheets = [one.character, other.character]
    sums = [{each.name: np.zeros((2, len(each.rows))) for each in sheet.sets} for sheet in sheets]
    rolls = [dict.fromkeys(each.set_named, 0.0) for each in sheets]
    for group in (each for each in solver.groups if solver.pause(each).set is not None):
        visits, routine = solver.visits[group.states], solver.routines[group.seat]
        rises = (solver.scores.take(group.targets) - solver.scores[group.states]) * visits
        if solver.is_basic:
            name, labels = routine.sets[group.pause], list(solver.pause(group).branches)
            rows = list(map(labels.index, routine.cells[group.pause]))
            sums[group.seat][name] += [np.full(len(rows), visits.sum()), rises.sum(axis=1)[rows]]
            rolls[group.seat][name] += visits.sum()
            continue
        for (seat, name, row), times, rise in _rows_thrown(solver, group, sheets, visits, rises):
            sums[seat][name][:, row] += times, rise
            rolls[seat][name] += times
    gains = [
        {
            name: (1 - 2 * seat) * rolls[seat][name] * rises / np.where(times > 0, times, 1)
            for name, (times, rises) in sums[seat].items()
        }
        for seat in (0, 1)
    ]
    return Gradient(*solved.after_toss, gains, solver.space.size)


def _rows_thrown(
    solver: Solver, group: Group, sheets: Sequence[Character], visits: Floats, rises: Floats
) -> Iterator[tuple[tuple[int, str, int], float, float]]:
    """Yield the sheet, set and row that some throws lead to, how often, and their total rise."""
    pause, flows = solver.pause(group), np.outer(group.chances, visits)
    rises = rises * group.chances[:, None]

    def holder(seat: int, name: str) -> int:
        return seat if name in sheets[seat].set_named else 1 - seat

    for (whose, name, row), times, rise in _tagged(solver, group, flows, rises):
        seat = holder(group.seat if whose is Who.SELF else 1 - group.seat, name)
        yield (seat, name, row), times, rise
    # A throw that waits on a rule, such as a reroll, is put down to the row that the dice show.
    if (waits := np.asarray(group.rows) == NO_ROW).any() and (name := pause.set or ""):
        move_set = sheets[seat := holder(group.seat, name)].set_named[name]
        rows = {roll: at for at, row in enumerate(move_set.rows) for roll in row.rolls}
        shown = {label: sum(result[0]) for result, label in pause.results.items()}
        offset = move_set.dice.lowest - min(shown.values())
        for at, label in enumerate(pause.branches):
            if (row := rows.get(shown[label] + offset, -1)) >= 0:
                yield (seat, name, row), flows[at] @ waits[at], rises[at] @ waits[at]


def race_gradients(
    chain: Chain, opponents: Sequence[Chain], turns: Mapping[Chain, Turn]
) -> Iterator[tuple[int, float, float, dict[str, Floats]]]:
    """Yield each opponent's index, and the fighter's score, turns and own gains in that race."""
    for group, found in _races(chain, [turns[each] for each in opponents]):
        gains = {each.name: np.zeros((len(group), len(each.rows))) for each in chain.character.sets}
        for number, move_set in enumerate(chain.sets):
            gains[move_set.name] += found.gains[:, number, chain.row_places[number]]
        for at, opponent in enumerate(group):
            own = {name: each[at] for name, each in gains.items()}
            yield opponent, min(float(found.scores[at]), 1), float(found.turns[at]), own


def _nothing(chain: Chain) -> Influence:
    """Return zeros to add to. The rows of a shorter set stay so."""
    sets = chain.row_throws.values()
    times, gains = np.zeros((2, len(sets), max(map(len, sets))))
    return Influence(times, gains, defaultdict(float))


def in_match(solver: Solver) -> Influence:
    """Return the figures of the fighter in seat 0. The solver must tag its rows."""
    chain, found = solver.chains[0], _nothing(solver.chains[0])
    coins = solver.space.read(0, COIN)
    for group in solver.groups:
        visits = solver.visits[group.states]
        if group.seat == 0:
            rises = solver.scores.take(group.targets) - solver.scores[group.states]
            if solver.is_basic:
                labels = list(solver.pause(group).branches)
                rows = list(map(labels.index, solver.routines[0].cells[group.pause]))
                deciding, gains = (group.targets < ENDS) @ visits, rises @ visits
                _add_set(found, chain, group.pause, visits.sum(), deciding[rows], gains[rows])
                continue
            flows, sets = np.outer(group.chances, visits), solver.routines[0].sets
            for (whose, name, row), times, rise in _tagged(solver, group, flows, flows * rises):
                if whose is Who.SELF and (coin := sets.index(name)) < len(found.times):
                    found.times[coin, row] += times
                    found.gains[coin, row] += rise
        for end, action in enumerate(_ENDINGS[group.seat]):
            chances = group.chances @ (group.targets == end) * visits
            if group.seat or action is Action.DRAW:
                found.endings[None, action] += chances.sum()
                continue
            for coin, chance in enumerate(np.bincount(coins[group.states], chances).tolist()):
                found.endings[solver.routines[0].sets[coin], action] += chance
    if not solver.is_basic:
        found.gains[:] *= found.rolls[:, None] / np.where(found.times > 0, found.times, 1)
    return found


def _tagged(
    solver: Solver, group: Group, flows: Floats, rises: Floats
) -> Iterator[tuple[tuple[Who, str, int], float, float]]:
    """Yield whose set and which row some throws lead to, with the sum of their flows and rises."""
    assert group.rows is not None
    tags, instructions = group.rows.ravel() - NO_ROW, solver.routines[group.seat].instructions
    times, gains = (np.bincount(tags, each.ravel())[1:] for each in (flows, rises))
    for label in np.flatnonzero(times).tolist():
        row = cast(tuple[Who, str, int], cast(Note, instructions[label]).about)
        yield row, times[label], gains[label]


def _add_set(
    found: Influence, chain: Chain, coin: int, rolls: float, deciding: Floats, gains: Floats
) -> None:
    """Add some rolls on a set of plain dice. On `deciding` of them, a row would end the match."""
    move_set = chain.character.sets[coin]
    total = move_set.dice.throws
    chances = np.array([throws / total for throws in chain.row_throws[move_set.name]])
    found.times[coin, : len(chances)] += rolls * chances
    found.gains[coin, : len(chances)] += gains
    for row in np.flatnonzero(deciding).tolist():
        action = move_set.rows[row].outcome(chain.mode).action
        found.endings[move_set.name, action] += deciding[row] * chances[row]


def _by_set(chain: Chain, rolls: Floats, gains: Floats, endings: Floats) -> Influence:
    """Sum the figures of races over the positions in each set."""
    found = _nothing(chain)
    for move_set, coin in chain.tables:
        numbers = chain.positions_in[move_set.name]
        places = np.array([chain.row_places[number] for number in numbers])
        gained = np.take_along_axis(gains[numbers], places, axis=1).sum(axis=0)
        deciding = rolls[numbers] @ (places >= chain.win)
        _add_set(found, chain, coin, rolls[numbers].sum(), deciding, gained)
    found.endings.update({(None, Action.WIN): endings[WON], (None, Action.LOSE): endings[LOST]})
    return found


class _Races(NamedTuple):
    """For each opponent, a fighter's figures by position, and that opponent's endings."""

    rolls: Floats
    gains: Floats
    endings: Floats
    scores: Floats
    turns: Floats


def _races(chain: Chain, opponents: Sequence[Turn]) -> Iterator[tuple[list[int], _Races]]:
    """Yield the figures against each group of opponents of one size, with their indexes."""
    if not opponents:
        return
    size = chain.size
    solved = absorb(np.hstack([roll_chances(chain), np.eye(size)]), rewards=size)
    ours, visits = with_endings(solved[:, :-size]), solved[:, -size:]
    for group in stackable(opponents, range(len(opponents))):
        yield group, _against(ours, visits, [opponents[index] for index in group])


def _against(ours: Floats, visits: Floats, opponents: list[Turn]) -> _Races:
    """The axes of the arrays here are the opponent, our set or place, and their set."""
    theirs = np.stack([turn.chances for turn in opponents])
    their_passes = theirs[:, :WON, :WON]
    rounds = rounds_begun(ours, theirs)
    our_turns = (rounds + rounds @ their_passes) / 2
    rolls = visits.T @ our_turns

    to_roll = win_chances(ours, theirs)
    to_wait = to_roll @ their_passes.mT + theirs[:, None, :WON, LOST]
    won = np.ones_like(to_roll[:, :1])
    win_chance = np.concatenate([to_roll, to_wait, won, 0 * won], axis=1)
    gains = rolls @ win_chance.mT - (rolls * to_roll).sum(axis=2, keepdims=True)

    their_turns = (1 + ours[:WON, :WON].sum(axis=1)) @ rounds / 2
    endings = (their_turns[..., None] * theirs[:, :WON, WON:]).sum(axis=1)
    scores = (to_roll[:, 0, 0] + to_wait[:, 0, 0]) / 2
    turns = our_turns.sum(axis=(1, 2)) + their_turns.sum(axis=1)
    return _Races(rolls.sum(axis=2), gains, endings, scores, turns)
