"""Forecasts a turn from the allocations: each fighter closes in or backs off, then they fight."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from matrixc.fight.odds.hit_table import Floats
from matrixc.fight.players.distance import Spacing
from matrixc.fight.players.expert.health import spacing_of
from matrixc.fight.players.expert.profile import Attack, Profile, profiles
from matrixc.fight.players.expert.win_chance import (
    Dice,
    Exchange,
    Ints,
    Splits,
    current_chance,
    with_bonus,
)
from matrixc.fight.rules.view import SeenFighter, View

ME, THEM = 0, 1

_CONTACT = 1
# Each hex between the fighters counts as this much of a wasted turn, which draws them together.
_PER_HEX = 0.3
# The dice that a turn apart is worth, for each die by which my shot is the stronger.
_SHOOTING_EDGE = 0.3

_Dice = tuple[int, int, int]


class _Mover(NamedTuple):
    """A fighter's Move dice in each split, their bonus, and the distances to shoot from."""

    dice: Dice
    bonus: int
    ranges: tuple[int, ...]


class Turn:
    """Computes my chance to win for each pair of splits, as `[my split, their split]`.

    `impatience` is the share of that chance which I would give up to avoid a turn with no hits,
    and is more than 0.
    """

    def __init__(
        self,
        fighters: tuple[Profile, Profile],
        splits: tuple[Splits, Splits],
        spacing: Spacing,
        impatience: float,
    ) -> None:
        me, other = fighters
        chance, per_die = current_chance(me.standing, other.standing)
        self._spacing = spacing
        stall = impatience * chance
        self._movers = _mover(me, splits[ME], spacing), _mover(other, splits[THEM], spacing)
        self.in_contact = Exchange(fighters, (me.blow, other.blow), splits, stall)
        # Whoever shoots better gains by every turn that ends apart, as the other has yet to close.
        self._edge = _SHOOTING_EDGE * per_die * (me.firepower - other.firepower)
        self._waiting, self._a_hex = chance - stall, stall * _PER_HEX
        self._within = [
            (reach, Exchange(fighters, (_shot(me, reach), _shot(other, reach)), splits, stall))
            for reach in sorted({shot.reach for shot in me.shots + other.shots}, reverse=True)
        ]

    def play(self, set_winner: int) -> Floats:
        """Return my chances if both move as best they can, the winner of the Set first."""
        if self._spacing.distance == _CONTACT and not any(self._movers[set_winner].dice):
            return self.in_contact[set_winner]
        if self._within:
            ends = _both_moves(self._movers, self._spacing, set_winner)
            return _minimax(set_winner, self._after_moves(set_winner, ends))
        limits = self._waiting - self._a_hex * _escape_distances(
            self._movers, self._spacing, set_winner
        )
        fight = self.in_contact[set_winner]
        chances: Floats = np.minimum(np.maximum(fight, limits[ME]), limits[THEM])
        return chances

    def after_my_move(self, set_winner: int, furthest: int) -> Floats:
        """Return my chances once I have moved to each distance, on a new first axis."""
        ends = np.arange(furthest + 1).reshape(-1, 1, 1)
        if set_winner == THEM or not any(self._movers[THEM].dice):
            return self._after_moves(set_winner, ends)
        ends = _reply(self._movers, self._spacing, THEM, ends)
        return _best(THEM, self._after_moves(ME, ends))

    def _after_moves(self, set_winner: int, distance: Ints) -> Floats:
        """Return my chances once both have moved, and stand `distance` apart."""
        apart: Floats | float = self._waiting
        for reach, shooting in self._within:
            apart = np.where(distance <= reach + self._spacing.detour, shooting[set_winner], apart)
        apart = (apart + self._edge) - self._a_hex * distance
        return np.where(distance == _CONTACT, self.in_contact[set_winner], apart)


def _mover(fighter: Profile, splits: Splits, spacing: Spacing) -> _Mover:
    ranges = tuple([shot.reach + spacing.detour for shot in fighter.shots])
    return _Mover(splits.move, fighter.move, ranges)


@lru_cache(maxsize=2048)
def _both_moves(movers: tuple[_Mover, _Mover], spacing: Spacing, set_winner: int) -> Ints:
    """Return the distance that is left, by `[second's aim, first's aim, my split, their split]`."""
    first = _move(movers, spacing, set_winner, np.array([[spacing.distance]]))
    return _reply(movers, spacing, 1 - set_winner, first)


@lru_cache(maxsize=8192)
def _escape_distances(movers: tuple[_Mover, _Mover], spacing: Spacing, set_winner: int) -> Floats:
    """Return the distance that is left if I avoid contact, and if they do; infinite if forced.

    Where nobody shoots, a turn is worth its fight or, to whoever would gain by it, this escape.
    """
    ends = _both_moves(movers, spacing, set_winner)
    payoffs = (np.where(ends == _CONTACT, fight, -ends) for fight in (-np.inf, np.inf))
    return -np.array([_minimax(set_winner, payoff) for payoff in payoffs])


def _reply(movers: tuple[_Mover, _Mover], spacing: Spacing, mover: int, distance: Ints) -> Ints:
    """Return what `_move` does for the loser of the Set, who cannot leave contact."""
    return np.where(distance == _CONTACT, _CONTACT, _move(movers, spacing, mover, distance))


def _move(movers: tuple[_Mover, _Mover], spacing: Spacing, mover: int, distance: Ints) -> Ints:
    """Return the distances to aim at, on a new first axis: contact, short, range, away."""
    dice, bonus, ranges = movers[mover]
    steps = with_bonus(dice, bonus).reshape((-1, 1) if mover == ME else (1, -1))
    room = spacing.my_room if mover == ME else spacing.their_room
    furthest = spacing.distance + spacing.my_room + spacing.their_room
    aims = np.array([_CONTACT, _CONTACT + 1, *ranges, furthest]).reshape(-1, *[1] * distance.ndim)
    ends: Ints = np.maximum(aims, distance - steps)
    return np.minimum(ends, distance + np.minimum(steps, room))


def _shot(fighter: Profile, distance: int) -> Attack:
    return next((shot for shot in fighter.shots if shot.reach >= distance), Attack(reach=distance))


def _minimax(set_winner: int, values: Floats) -> Floats:
    return _best(set_winner, _best(1 - set_winner, values))


def _best(mover: int, values: Floats) -> Floats:
    best: Floats = (np.maximum if mover == ME else np.minimum).reduce(values)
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
            spacing_of(view),
            impatience,
        )

    @property
    def per_die(self) -> float:
        """Return what one more die would add to my chance."""
        return current_chance(self.fighters[ME].standing, self.fighters[THEM].standing)[1]

    def chance(self, set_winner: int) -> float:
        """Return my chance if both move as best they can."""
        return _result(self, set_winner)[0]

    def value_of_the_set(self) -> float:
        """Return what winning the Set adds to my chance, over losing it."""
        if self.is_out_of_reach():
            return 0
        return self.chance(ME) - self.chance(THEM)

    def after_my_move(self, set_winner: int, furthest: int, detour: int) -> list[float]:
        """Return my chance at each distance up to `furthest`, where shots save `detour`."""
        turn = _turn(self._replace(spacing=self.spacing._replace(detour=detour)))
        chances: list[float] = turn.after_my_move(set_winner, furthest).ravel().tolist()
        return chances

    def is_out_of_reach(self) -> bool:
        """Return whether no attack or shot can be made, however both move."""
        steps, reach = 0, 1
        for fighter, (move, _, _) in zip(self.fighters, self.dice, strict=True):
            steps += max(0, move + fighter.move) if move else 0
            for shot in fighter.shots:
                reach = max(reach, shot.reach + self.spacing.detour)
        return self.spacing.distance - steps > reach


def comes_to_blows(view: View, impatience: float, set_winner: int) -> bool:
    """Return whether the turn ends in contact, if both move as best they can."""
    movers = _dice(view.me)[0], _dice(view.other)[0]
    if view.in_contact and not movers[set_winner]:
        return True
    if not any(movers):
        return False
    forecast = Forecast.of(view, impatience)
    return not forecast.is_out_of_reach() and _result(forecast, set_winner)[1]


@lru_cache(maxsize=16384)
def _result(forecast: Forecast, set_winner: int) -> tuple[float, bool]:
    """Return my chance, and whether the turn ends in contact."""
    turn = _turn(forecast)
    chance = turn.play(set_winner).item()
    return chance, chance == turn.in_contact[set_winner].item()


@lru_cache(maxsize=512)
def _turn(forecast: Forecast) -> Turn:
    fighters, (mine, theirs), spacing, impatience = forecast
    return Turn(fighters, (_single_split(mine), _single_split(theirs)), spacing, impatience)


@lru_cache(maxsize=1024)
def _single_split(dice: _Dice) -> Splits:
    return Splits(*zip(dice, strict=True))


def _dice(fighter: SeenFighter) -> _Dice:
    return (0, 0, 0) if fighter.paralyzed else (fighter.move, fighter.attack, fighter.block)
