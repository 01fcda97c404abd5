"""A turn once the dice are allocated: each fighter closes in or backs off, and then they fight."""

from __future__ import annotations

import numpy as np

from matrixc.fight.odds.hit_table import Floats
from matrixc.fight.players.expert.exchange import Ints, Splits, exchange, with_bonus
from matrixc.fight.players.expert.footing import Footing
from matrixc.fight.players.expert.prospects import standing
from matrixc.fight.players.expert.stance import Attack, Stance

ME, THEM = 0, 1

_CONTACT = 1
# Each hex between the fighters counts as this much of a wasted turn, which draws them together.
_PER_HEX = 0.3


class Turn:
    """My chance to win for each pair of splits, as `[my split, their split]`.

    `impatience` is the share of that chance which I would give up to avoid a quiet turn.
    """

    def __init__(
        self,
        fighters: tuple[Stance, Stance],
        splits: tuple[Splits, Splits],
        footing: Footing,
        impatience: float,
    ) -> None:
        me, other = self._fighters = fighters
        self._splits = splits
        self._footing = footing
        self._level = standing(me, other)[0]
        self._boredom = impatience * self._level
        self._steps = (
            with_bonus(splits[ME].move, me.move)[:, None],
            with_bonus(splits[THEM].move, other.move)[None, :],
        )
        reaches = sorted({shot.reach for shot in me.shots + other.shots})
        self.in_contact = exchange(fighters, (me.blow, other.blow), splits, self._boredom)
        self._within = [(reach, self._shooting(reach)) for reach in reversed(reaches)]

    def play(self, set_winner: int) -> Floats:
        """Both move as best they can, the winner of the Set first."""
        start = np.array([[self._footing.distance]])
        after = self.after_first_move(set_winner, self._choices(set_winner, start))
        return _best(set_winner, after)

    def after_first_move(self, set_winner: int, distance: Ints) -> Floats:
        """`distance` has any leading axes of its own, before those of the two splits."""
        second = 1 - set_winner
        ends = np.where(distance == _CONTACT, _CONTACT, self._choices(second, distance))
        return _best(second, self.after_moves(set_winner, ends))

    def after_moves(self, set_winner: int, distance: Ints) -> Floats:
        apart: Floats | float = self._level - self._boredom
        for reach, shooting in self._within:
            apart = np.where(distance <= reach + self._footing.detour, shooting[set_winner], apart)
        apart = apart - self._boredom * _PER_HEX * distance
        return np.where(distance == _CONTACT, self.in_contact[set_winner], apart)

    def _choices(self, mover: int, distance: Ints) -> Ints:
        """The distances worth moving to, on a new first axis: contact, just short, range, away."""
        footing, steps = self._footing, self._steps[mover]
        room = footing.my_room if mover == ME else footing.their_room
        ranges = [shot.reach + footing.detour for shot in self._fighters[mover].shots]
        furthest = footing.distance + footing.my_room + footing.their_room
        aims = np.array([_CONTACT, _CONTACT + 1, *ranges, furthest])
        aims = aims.reshape(-1, *[1] * distance.ndim)
        ends: Ints = np.maximum(aims, distance - steps)
        return np.minimum(ends, distance + np.minimum(steps, room))

    def _shooting(self, distance: int) -> Floats:
        me, other = self._fighters
        shots = _shot(me, distance), _shot(other, distance)
        return exchange(self._fighters, shots, self._splits, self._boredom)


def _shot(fighter: Stance, distance: int) -> Attack | None:
    return next((shot for shot in fighter.shots if shot.reach >= distance), None)


def _best(mover: int, values: Floats) -> Floats:
    best: Floats = values.max(axis=0) if mover == ME else values.min(axis=0)
    return best
