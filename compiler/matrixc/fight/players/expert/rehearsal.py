"""Plays out the rest of a turn among many fighters, roughly and fast.

Everyone makes for the nearest enemy and attacks the weakest, and each attack lands its mean hits.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from matrixc.fight.arena import Hex
from matrixc.fight.effects import Box
from matrixc.fight.players.distance import steps_from
from matrixc.fight.players.expert.lines import weapons_now
from matrixc.fight.players.expert.win_chance import mean_hits
from matrixc.fight.rules.bonuses import bonus, dice_for, range_of
from matrixc.fight.rules.view import View

# A side's chance grows as this power of its dice.
_POWER = 2.5
# What an impatient fighter gives for each enemy die taken, and for each step closed.
_A_DIE, _A_STEP = 0.25, 0.15
_MANY = 20

_mean_hits = cache(mean_hits)

Hexes = dict[int, Hex]
Reach = dict[int, tuple[list[int], list[int]]]
"""For each seat, the enemies in contact and, failing those, the enemies in range."""


class Dice(NamedTuple):
    move: int
    attack: int
    block: int


class _Arms(NamedTuple):
    """A fighter's bonus dice in each box, and the dice and range of its best shot."""

    move: int
    attack: int
    block: int
    shot: int
    range: int


def _arms(view: View, seat: int) -> _Arms:
    setup, fighter = view.setup, view.fighters[seat]
    move, attack, block = (dice_for(setup, seat, fighter, box, _MANY) - _MANY for box in Box)
    weapons = [
        (bonus(weapon.effects, Box.ATTACK), range_of(weapon.effects) or 0)
        for weapon in weapons_now(view, seat)
    ]
    shot = max((weapon for weapon in weapons if weapon[1]), default=(0, 0))
    return _Arms(move, attack + max([(0, 0), *weapons])[0], block, *shot)


class Rehearsal:
    def __init__(self, view: View, impatience: float) -> None:
        self.view, self._impatience, self._arena = view, impatience, view.setup.arena
        self.standing = {seat: each for seat, each in enumerate(view.fighters) if each.pool}
        self.hexes = {seat: each.hex for seat, each in self.standing.items()}
        self.shown = {s: Dice(f.move, f.attack, f.block) for s, f in self.standing.items()}
        self.enemies = {
            seat: [each for each in view.setup.seats.enemies[seat] if each in self.standing]
            for seat in self.standing
        }
        self._arms = {seat: _arms(view, seat) for seat in self.standing}
        self._pools = [float(each.pool - each.hits) for each in view.fighters]

    def gap(self, seat: int, hexes: Hexes) -> tuple[int, int]:
        """Return the steps to contact with the nearest enemy, and that enemy."""
        steps = steps_from(self.view.setup, hexes[seat])
        gaps = [steps[hexes[enemy]] - 1 for enemy in self.enemies[seat]]
        return min(gaps), self.enemies[seat][gaps.index(min(gaps))]

    def range_of(self, seat: int) -> int:
        return self._arms[seat].range

    def dice_to_walk(self, seat: int, steps: int) -> int:
        return steps and min(max(1, steps - self._arms[seat].move), self.standing[seat].pool)

    def moves(
        self,
        order: Sequence[int],
        dice: Mapping[int, Dice],
        hexes: Hexes,
        quarry: int | None,
    ) -> Hexes:
        """Return where all end up. My own fighter makes for `quarry`, or else retreats."""
        hexes, setup, beside = hexes.copy(), self.view.setup, self._arena.neighbours
        for place, seat in enumerate(order):
            if not dice[seat].move:
                continue
            at, foes = hexes[seat], {hexes[enemy] for enemy in self.enemies[seat]}
            if any(hexes[each] in foes and hexes[each] in beside[at] for each in order[:place]):
                continue
            goal = quarry if seat == self.view.seat else self.gap(seat, hexes)[1]
            cost: Callable[[Hex], int]
            if goal is None:
                cost = partial(_nearness, [steps_from(setup, foe) for foe in foes])
            else:
                cost = steps_from(setup, hexes[goal]).__getitem__
            taken = set(hexes.values())
            for _ in range(dice[seat].move + self._arms[seat].move):
                step = min([at, *[each for each in beside[at] if each not in taken]], key=cost)
                if step == at:
                    break
                at = step
                if not foes.isdisjoint(beside[at]):
                    break
            hexes[seat] = at
        return hexes

    def reach(self, hexes: Hexes) -> Reach:
        found: Reach = {}
        for seat, at in hexes.items():
            beside, far = self._arena.neighbours[at], self._arms[seat].range
            touching = [enemy for enemy in self.enemies[seat] if hexes[enemy] in beside]
            afar = self.enemies[seat] if far and not touching else ()
            near = [e for e in afar if self._arena.distance(at, hexes[e]) <= far]
            found[seat] = touching, [e for e in near if self._arena.is_in_sight(at, hexes[e])]
        return found

    def fight(self, order: Sequence[int], dice: Mapping[int, Dice], reach: Reach) -> list[float]:
        """Return each seat's pool after the attacks of those in `order`."""
        pools, arms = self._pools.copy(), self._arms
        disarmed, spent = [0.0] * len(pools), [0.0] * len(pools)
        for seat in order:
            touching, in_range = reach[seat]
            if not (touching or in_range) or (left := dice[seat].attack - disarmed[seat]) < 0.5:
                continue
            thrown = max(0, round(left) + arms[seat].attack) if touching else arms[seat].shot
            target = min(touching or in_range, key=self._pools.__getitem__)
            guard = dice[target].block and dice[target].block + arms[target].block - spent[target]
            hits = _mean_hits(max(0, thrown), max(0, round(guard)))[0]
            spent[target] += thrown - hits
            pools[target] -= hits
            disarmed[target] += hits if touching else 0
        return pools

    def worth(self, pools: Sequence[float], hexes: Hexes) -> float:
        """Return my side's chance with these pools, and something for ending a stand-off."""
        seats, me = self.view.setup.seats, self.view.seat
        dice = [sum([pools[seat] for seat in side if pools[seat] > 0]) for side in seats.sides]
        strengths = [each**_POWER for each in dice]
        chance: float = strengths[seats.side_of[me]] / (sum(strengths) or 1)
        theirs = sum(dice) - dice[seats.side_of[me]]
        return chance - self._impatience * (_A_DIE * theirs + _A_STEP * self.gap(me, hexes)[0])


def _nearness(steps_from_each: Sequence[list[int]], at: Hex) -> int:
    return -min([steps[at] for steps in steps_from_each])
