"""Says why each edit is made, and what stands in the way when a search stops short.

The model says which way an edit works, but no figure here is its estimate.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from matrixc.core.game import Game
from matrixc.core.prose import counted, listed, percent
from matrixc.matrix.balance.drafts import Part
from matrixc.matrix.balance.edits import Change, chances, quoted
from matrixc.matrix.balance.limits import MOST_CHANGE
from matrixc.matrix.balance.search import Search, Trial
from matrixc.matrix.odds.extremes import Pairings
from matrixc.matrix.odds.markov import Floats
from matrixc.matrix.odds.results import CharacterBalance, Edit, Pairing, RosterBalance
from matrixc.matrix.tables import Mode, Row

_MOST_PAIRINGS = 3
_CUT_SHORT = (
    "The search reached its limit while still coming nearer: allow a wider miss, or make these"
    " edits and balance again to go further."
)


def verdict(found: RosterBalance, within: float) -> str:
    """Say how a roster's search ended."""
    edits = counted(sum(len(each.edits) for each in found.characters), "edit")
    goal = f"within {100 * within:g} {'point' if within == 0.01 else 'points'} of their target"
    if found.reached and not found.files:
        return f"Everyone is already {goal}. Nothing needs to change."
    if found.reached:
        return f"It takes {edits} to bring everyone {goal}."
    if any(each.misses(mode, within) for each in found.characters for mode in each.after):
        nearest = f"The nearest takes {edits}." if found.files else "No edit comes closer."
        return f"No way was found to bring everyone {goal}. {nearest}"
    how = f"With {edits}, everyone is" if found.files else "Everyone is"
    return f"{how} {goal}, but some pairings stay lopsided."


def explained(search: Search, best: Trial, game: Game) -> dict[int, list[Edit]]:
    """Return the edits on each sheet, with their reasons."""
    found, goal, start = defaultdict(list), search.goal, search.start
    before, misses = goal.strengths(start.scores), goal.errors(start.scores)
    for number, (part, option) in enumerate(zip(search.parts, best.plan, strict=True)):
        own = {mode: n for n, (mode, at) in enumerate(goal.aims) if at == part.fighter}
        for change in part.options[option]:
            alone = part if change.numbers else Part(part.fighter, [(), (change,)], part.sets)
            effects = search.effects(number, start, alone)
            rises = effects.shifts[option if change.numbers else 1] @ goal.weights[effects.pairings]
            main = max(own, key=lambda mode: round(abs(rises[own[mode]]), 9), default=None)
            words = "Brings those who share the set nearer to their targets."
            if main is not None:
                rise, at = rises[own[main]], own[main]
                only = any(abs(rises[n]) < abs(rise) / 4 for n in own.values())
                kind = f" {game.modes.phrase(main, 'as')}" * only
                verb, name = "Strengthens" if rise > 0 else "Weakens", search.name(part.fighter)
                why = ", to make up for the other edits"
                if abs(misses[at]) > goal.within and rise * misses[at] < 0:
                    why = f", who wins {'only ' * bool(rise > 0)}{percent(before[at], 1)}"
                elif goal.is_on_target(start.scores):
                    why = ", to even out a pairing"
                shared = ", once those who share the set have it too" * bool(part.sets[1:])
                words = f"{verb} {name}{kind}{why}{shared}."
            found[part.fighter].append(
                replace(change.edit, reason=words + _chances(part, option, change))
            )
    return found


def _chances(part: Part, option: int, change: Change) -> str:
    """Say how often the rows of an edit come up, before and after all the edits of their set."""
    if not part.sets:
        return ""
    _, move_set = part.sets[0]
    before, after, alone = part.chances[0][0], part.chances[0][option], chances(move_set, [change])

    def said(row: Row, after: Floats) -> tuple[str, str]:
        copies = [(at.friend, at.enemy) == (row.friend, row.enemy) for at in move_set.rows]
        old, new = percent(before @ copies), percent(after @ copies)
        return quoted(row), f"stays at {old}" if old == new else f"goes from {old} to {new}"

    rows = [move_set.rows[pick(alone - before)] for pick in (np.argmin, np.argmax)]
    first, second = (said(row, after) for row in rows)
    is_alone = [first, second] == [said(row, alone) for row in rows]
    others = "" if is_alone else "With the set's other edits, "
    rolls = "rolls before any counter" if move_set.modifiers else "rolls"
    return f" {others}{first[0]} {first[1]} of {rolls}, and {second[0]} {second[1]}."


def obstacles(
    search: Search,
    best: Trial,
    characters: Sequence[CharacterBalance],
    pairings: Pairings,
    game: Game,
    *,
    bold: bool,
) -> Iterator[str]:
    """Yield what stands in the way. What no search could overcome comes first."""
    goal, mean = search.goal, float(search.goal.targets.mean())
    if np.abs(goal.weights.sum(axis=1)).max() < 1e-9 and abs(mean - 0.5) > goal.within:
        yield (
            f"The targets average {percent(mean, 1)}, but one character's win is another's"
            " loss, so they must average 50%. Change them, or leave someone without one."
        )
        return
    missed = []
    for at, each in enumerate(characters):
        miss = max((abs(figure - each.target) for figure in each.after.values()), default=0)
        if miss > goal.within + 1e-12:
            rank, cause = _cause(search, best, at, each, bold=bold)
            figures = _figures(each.after, game)
            words = f"{each.name} wins {figures}, for a target of {100 * each.target:g}%"
            missed.append((rank, -round(miss, 9), words, cause))
    last = None
    for rank, _, words, cause in sorted(missed):
        # The other causes rest on what the search failed to find, which says little if it stopped.
        if rank == 0 or not search.was_cut_short:
            yield f"{words}, for the same reason." if cause == last else f"{words}: {cause}."
            last = cause
    lopsided = list(_lopsided(pairings, goal.pairs)) if goal.lopsided(best.scores).any() else []
    limit = [_CUT_SHORT] * search.was_cut_short
    yield from limit + lopsided if missed else lopsided + limit


def _lopsided(pairings: Pairings, most: float) -> Iterator[str]:
    worst: dict[frozenset[str], Pairing] = {}
    for pairing in takewhile(lambda each: each.lopsided, pairings.from_the_worst()):
        worst.setdefault(frozenset((pairing.first, pairing.second)), pairing)
    for pairing in list(worst.values())[:_MOST_PAIRINGS]:
        cause = pairing.cause or "It comes mostly of a difference in strength."
        yield f"{pairing}, is worse than {50 + 100 * most:g} to {50 - 100 * most:g}. {cause}"
    if (rest := len(worst) - _MOST_PAIRINGS) > 0:
        yield f"So {'is' if rest == 1 else 'are'} {counted(rest, 'more pairing')}."


def _figures(strengths: dict[Mode, float], game: Game) -> str:
    return listed(
        f"{percent(x, 1)} {game.modes.phrase(mode, 'as')}" for mode, x in strengths.items()
    )


def _cause(
    search: Search, best: Trial, at: int, found: CharacterBalance, *, bold: bool
) -> tuple[int, str]:
    """Return why a character misses its target. A lower number is a surer cause."""
    goal, errors = search.goal, search.goal.errors(best.scores)
    own = [n for n, (_, fighter) in enumerate(goal.aims) if fighter == at]
    worst = max(own, key=lambda n: round(abs(float(errors[n])), 9))
    spread = best.scores * (1 - best.scores)
    # How far each part could still move each of its strengths, under each option.
    moves = [
        ((shifts * spread[pairings]) @ goal.weights[pairings])[np.isfinite(costs)]
        for number, part in enumerate(search.parts)
        if at in (part.fighter, *(fighter for fighter, _ in part.sets))
        for costs, pairings, shifts in [search.effects(number, best)]
    ]
    fixed, way = listed(found.left_alone), "weaker" if errors[worst] > 0 else "stronger"
    if "borrowed" in fixed:
        fixed += ". To edit a borrowed set for it alone, write the set out"
    bolder = "" if bold else ", or allow bold edits"
    if not any(np.abs(each[:, worst]).max() > 1e-9 for each in moves):
        return 0, fixed or f"no edit that is allowed changes its odds. Add or change a row{bolder}"
    also = f". Besides, {fixed}" * bool(fixed)
    if (
        sum((-np.sign(errors[worst]) * each[:, worst]).max() for each in moves)
        < abs(errors[worst]) - goal.within
    ):
        limit = "moving its rolls" if bold else f"changing chances up to {MOST_CHANGE} times"
        return 0, f"{limit} cannot make it that much {way}. Change what its rows do{bolder}{also}"
    if np.ptp(errors[own]) > 2 * goal.within:
        if not search.has_two_kinds(at):
            return 3, "its opponents are stronger in one kind of match than in the other"
        advice = "Make its `If` columns more alike, or balance one kind alone"
        return 1, f"no edit found closes the gap between the two kinds of match. {advice}{also}"
    if any(abs(errors[n]) > abs(errors[worst]) + goal.within for n in range(len(errors))):
        return 3, f"it is pulled off target by opponents who miss theirs{also}"
    advice = f"Give it dice with more sides, or allow a wider miss{bolder}"
    return 2, f"each further edit found moves it too far or upsets another. {advice}{also}"
