"""Forecasts a turn from the allocations: each fighter closes in or backs off, then they fight."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from matrixc.fight.odds.hit_table import Floats
from matrixc.fight.players.distance import Spacing, spacing_between
from matrixc.fight.players.expert.profile import Attack, Profile, profiles
from matrixc.fight.players.expert.win_chance import (
    Ints,
    Splits,
    current_chance,
    exchange,
    with_bonus,
)
from matrixc.fight.rules.view import Side, View

ME, THEM = 0, 1

_CONTACT = 1
# Each hex between the fighters counts as this much of a wasted turn, which draws them together.
_PER_HEX = 0.3

_Dice = tuple[int, int, int]


class Turn:
    """Computes my chance to win for each pair of splits, as `[my split, their split]`.

    `impatience` is the share of that chance which I would give up to avoid a turn with no hits.
    """

    def __init__(
        self,
        fighters: tuple[Profile, Profile],
        splits: tuple[Splits, Splits],
        spacing: Spacing,
        impatience: float,
    ) -> None:
        me, other = self._fighters = fighters
        self._splits = splits
        self._spacing = spacing
        self._chance = current_chance(me, other)[0]
        self._stall_cost = impatience * self._chance
        self._steps = (
            with_bonus(splits[ME].move, me.move)[:, None],
            with_bonus(splits[THEM].move, other.move)[None, :],
        )
        reaches = sorted({shot.reach for shot in me.shots + other.shots})
        self.in_contact = exchange(fighters, (me.blow, other.blow), splits, self._stall_cost)
        self._within = [(reach, self._shooting(reach)) for reach in reversed(reaches)]

    def play(self, set_winner: int) -> Floats:
        """Return my chances if both move as best they can, the winner of the Set first."""
        start = np.array([[self._spacing.distance]])
        after = self.after_first_move(set_winner, self._choices(set_winner, start))
        return _best(set_winner, after)

    def after_first_move(self, set_winner: int, distance: Ints) -> Floats:
        """Return my chances once the Set's winner has moved to `distance`.

        `distance` may have leading axes of its own, before those of the two splits.
        """
        second = 1 - set_winner
        ends = np.where(distance == _CONTACT, _CONTACT, self._choices(second, distance))
        return _best(second, self.after_moves(set_winner, ends))

    def after_moves(self, set_winner: int, distance: Ints) -> Floats:
        """Return my chances once both have moved, and stand `distance` apart."""
        apart: Floats | float = self._chance - self._stall_cost
        for reach, shooting in self._within:
            apart = np.where(distance <= reach + self._spacing.detour, shooting[set_winner], apart)
        apart = apart - self._stall_cost * _PER_HEX * distance
        return np.where(distance == _CONTACT, self.in_contact[set_winner], apart)

    def _choices(self, mover: int, distance: Ints) -> Ints:
        """Return the distances to aim at, on a new first axis: contact, short, range, away."""
        spacing, steps = self._spacing, self._steps[mover]
        room = spacing.my_room if mover == ME else spacing.their_room
        ranges = [shot.reach + spacing.detour for shot in self._fighters[mover].shots]
        furthest = spacing.distance + spacing.my_room + spacing.their_room
        aims = np.array([_CONTACT, _CONTACT + 1, *ranges, furthest])
        aims = aims.reshape(-1, *[1] * distance.ndim)
        ends: Ints = np.maximum(aims, distance - steps)
        return np.minimum(ends, distance + np.minimum(steps, room))

    def _shooting(self, distance: int) -> Floats:
        me, other = self._fighters
        shots = _shot(me, distance), _shot(other, distance)
        return exchange(self._fighters, shots, self._splits, self._stall_cost)


def _shot(fighter: Profile, distance: int) -> Attack | None:
    return next((shot for shot in fighter.shots if shot.reach >= distance), None)


def _best(mover: int, values: Floats) -> Floats:
    best: Floats = values.max(axis=0) if mover == ME else values.min(axis=0)
    return best


class Forecast(NamedTuple):
    """All that the rest of a turn depends on once both allocations are shown, as a cache key."""

    fighters: tuple[Profile, Profile]
    dice: tuple[_Dice, _Dice]
    spacing: Spacing
    impatience: float

    @classmethod
    def of(cls, view: View, impatience: float) -> Forecast:
        return cls(
            profiles(view, view.face_down, view.other.boxes),
            (_dice(view.me), _dice(view.other)),
            spacing_between(view.setup, view.me.hex, view.other.hex),
            impatience,
        )

    def value_of_the_set(self) -> float:
        """Return what winning the Set adds to my chance, over losing it."""
        if self._out_of_reach():
            return 0
        turn = _turn(self)
        return float((turn.play(ME) - turn.play(THEM)).item())

    def comes_to_blows(self, set_winner: int) -> bool:
        """Return whether the turn ends in contact, if both move as best they can."""
        if self.spacing.distance == 1 and not self.dice[set_winner][0]:
            return True
        if self._out_of_reach():
            return False
        turn = _turn(self)
        return bool(turn.play(set_winner) == turn.in_contact[set_winner])

    def after_my_move(self, set_winner: int, furthest: int, detour: int) -> list[float]:
        """Return my chance at each distance up to `furthest`, where shots save `detour`."""
        forecast = self._replace(spacing=self.spacing._replace(detour=detour))
        return _after_my_move(forecast, set_winner, furthest)

    def _out_of_reach(self) -> bool:
        """Return whether no blow or shot can fall, however both move."""
        steps, reach = 0, 1
        for fighter, (move, _, _) in zip(self.fighters, self.dice, strict=True):
            steps += max(0, move + fighter.move) if move else 0
            reach = max([reach, *(shot.reach + self.spacing.detour for shot in fighter.shots)])
        return self.spacing.distance - steps > reach


@lru_cache(maxsize=16384)
def _after_my_move(forecast: Forecast, set_winner: int, furthest: int) -> list[float]:
    turn, distances = _turn(forecast), np.arange(furthest + 1).reshape(-1, 1, 1)
    finish = turn.after_first_move if set_winner == ME else turn.after_moves
    chances: list[float] = finish(set_winner, distances).ravel().tolist()
    return chances


@lru_cache(maxsize=64)
def _turn(forecast: Forecast) -> Turn:
    mine, theirs = (Splits(*np.array(dice)[:, None]) for dice in forecast.dice)
    return Turn(forecast.fighters, (mine, theirs), forecast.spacing, forecast.impatience)


def _dice(side: Side) -> _Dice:
    return (0, 0, 0) if side.paralyzed else (side.move, side.attack, side.block)
