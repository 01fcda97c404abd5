"""Chooses dice, moves and targets while more than two fighters stand.

No game among so many can be solved, so each choice is tried in a `rehearsal` of the turn.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from matrixc.fight.players.distance import steps_from
from matrixc.fight.players.expert.allocation import Plan
from matrixc.fight.players.expert.ground import ground_gain, ground_values
from matrixc.fight.players.expert.rehearsal import Dice, Rehearsal
from matrixc.fight.rules.choices import Aim, Allocate, MoveTo, Strike
from matrixc.fight.rules.view import View

_GUESSES = 6
# The shares of their dice that fighters are taken to block with, besides those they have shown.
_USUAL_GUARDS = (0.0, 0.5)
_ATTACK_SHARES = (1, 0.67, 0.34, 0)
_STEPS_TO_RETREAT = (2, 4)
_MOST_CHASED = 2


def is_melee(view: View) -> bool:
    return len(view.fighters) > 2 and sum(each.pool > 0 for each in view.fighters) > 2


class Melee:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._guards: dict[int, dict[tuple[int, int], float]] = defaultdict(dict)
        """The share of its dice that each seat has been seen to block with, by duel and turn."""

    def watch(self, view: View) -> None:
        for seat, each in enumerate(view.fighters if view.set_order else ()):
            if dice := each.attack + each.block:
                self._guards[seat].setdefault((len(view.results), view.turn), each.block / dice)

    def plan(self, view: View, impatience: float) -> Plan:
        """Return the allocation that does best against a few guesses at the others' and the Set."""
        turn, me = Rehearsal(view, impatience), view.seat
        scores: dict[tuple[Dice, int | None], float] = defaultdict(float)
        contact: dict[tuple[int, int | None], float] = defaultdict(float)
        courses, better_ground = self._courses(turn), ground_gain(view)
        order = list(turn.standing)
        for guess in range(_GUESSES):
            # Each order is also tried backwards, so that luck favours nobody.
            order = order[::-1] if guess % 2 else sorted(order, key=lambda _: self._rng.random())
            for enemies in turn.enemies.values():  # The first of equal enemies is picked.
                enemies.sort(key=lambda _: self._rng.random())
            dice = {seat: self._guess(turn, seat) for seat in order}
            for move, quarry in courses:
                dice[me], rest = Dice(move, 0, 0), view.me.pool - move
                hexes = turn.moves(view.set_order or order, dice, turn.hexes, quarry)
                reach = turn.reach(hexes)
                contact[move, quarry] += bool(reach[me][0]) / _GUESSES
                for attack in _attacks(rest):
                    dice[me] = Dice(move, attack, rest - attack)
                    pools = turn.fight(view.set_order or order, dice, reach)
                    pools[me] += better_ground * (hexes[me] != view.me.hex)
                    scores[dice[me], quarry] += turn.worth(pools, hexes)
        best, quarry = max(scores, key=scores.__getitem__)
        return Plan(Allocate(*best), contact[best.move, quarry])

    def _courses(self, turn: Rehearsal) -> list[tuple[int, int | None]]:
        """Return the Move dice worth trying, each with an enemy to make for, or None to flee."""
        view = turn.view
        steps = steps_from(view.setup, view.me.hex)
        gaps = sorted((steps[turn.hexes[enemy]] - 1, enemy) for enemy in turn.enemies[view.seat])
        weakest = min(gaps, key=lambda each: view.fighters[each[1]].pool)
        wanted: list[tuple[int, int | None]] = [(0, None), *gaps[:_MOST_CHASED], weakest]
        wanted += [(gaps[0][0] // 2, gaps[0][1]), *((far, None) for far in _STEPS_TO_RETREAT)]
        if reach := turn.range_of(view.seat):  # Just far enough to shoot.
            wanted.append((max(0, gaps[0][0] + 1 - reach), gaps[0][1]))
        dice = [(turn.dice_to_walk(view.seat, far), to if far else None) for far, to in wanted]
        return list(dict.fromkeys(dice))

    def _guess(self, turn: Rehearsal, seat: int) -> Dice:
        """Guess that a fighter charges the nearest enemy, and blocks as it has before."""
        fighter = turn.view.fighters[seat]
        if turn.view.set_order or fighter.paralyzed:
            return turn.shown[seat]
        guards = [*_USUAL_GUARDS, *2 * list(self._guards[seat].values())]
        guard = guards[int(self._rng.random() * len(guards))]
        move = turn.dice_to_walk(seat, turn.gap(seat, turn.hexes)[0])
        block = round(guard * (fighter.pool - move))
        return Dice(move, fighter.pool - move - block, block)


def _attacks(dice: int) -> list[int]:
    return list(dict.fromkeys(round(share * dice) for share in _ATTACK_SHARES))


def choose_move(view: View, options: Sequence[MoveTo], impatience: float) -> MoveTo:
    turn, order = Rehearsal(view, impatience), view.set_order
    later = order[order.index(view.seat) + 1 :]
    ground = ground_values(view) if any(view.setup.arena.effects_at) else None

    def score(move: MoveTo) -> float:
        hexes = turn.moves(later, turn.shown, turn.hexes | {view.seat: move.hex}, None)
        pools = turn.fight(order, turn.shown, turn.reach(hexes))
        pools[view.seat] += ground(move.hex) if ground else 0
        return turn.worth(pools, hexes)

    return max(options, key=score)


def choose_aim(view: View, options: Sequence[Aim], impatience: float) -> Aim:
    """Attack whoever leaves my side best off. Cards were valued against the nearest enemy."""
    if not isinstance(view.aiming, Strike):
        return min(options, key=lambda aim: aim.seat != view.other_seat)
    turn, order = Rehearsal(view, impatience), view.set_order
    reach, to_come = turn.reach(turn.hexes), order[order.index(view.seat) :]

    def score(aim: Aim) -> float:
        mine = ([aim.seat], []) if view.in_contact else ([], [aim.seat])
        return turn.worth(turn.fight(to_come, turn.shown, reach | {view.seat: mine}), turn.hexes)

    return max(options, key=score)
