"""The rest of a turn, once both allocations are on the table."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from matrixc.fight.players.expert.exchange import Splits
from matrixc.fight.players.expert.footing import Footing, footing
from matrixc.fight.players.expert.stance import Stance, stances
from matrixc.fight.players.expert.turn import ME, THEM, Turn
from matrixc.fight.rules.view import Side, View

_Dice = tuple[int, int, int]


class Forecast(NamedTuple):
    """All that the rest of the turn depends on."""

    fighters: tuple[Stance, Stance]
    dice: tuple[_Dice, _Dice]
    footing: Footing
    impatience: float

    @classmethod
    def of(cls, view: View, impatience: float) -> Forecast:
        return cls(
            stances(view, view.face_down, view.other.boxes),
            (_dice(view.me), _dice(view.other)),
            footing(view.setup, view.me.hex, view.other.hex),
            impatience,
        )

    def worth_of_the_set(self) -> float:
        """What winning the Set adds to my chance, over losing it."""
        if self._out_of_reach():
            return 0
        turn = _turn(self)
        return float((turn.play(ME) - turn.play(THEM)).item())

    def comes_to_blows(self, set_winner: int) -> bool:
        if self.footing.distance == 1 and not self.dice[set_winner][0]:
            return True
        if self._out_of_reach():
            return False
        turn = _turn(self)
        return bool(turn.play(set_winner) == turn.in_contact[set_winner])

    def after_my_move(self, set_winner: int, furthest: int, detour: int) -> list[float]:
        """My chance if I end at each distance up to `furthest`, where shots save `detour`."""
        forecast = self._replace(footing=self.footing._replace(detour=detour))
        return _after_my_move(forecast, set_winner, furthest)

    def _out_of_reach(self) -> bool:
        """Whether no blow or shot can fall, however both move."""
        steps, reach = 0, 1
        for fighter, (move, _, _) in zip(self.fighters, self.dice, strict=True):
            steps += max(0, move + fighter.move) if move else 0
            reach = max([reach, *(shot.reach + self.footing.detour for shot in fighter.shots)])
        return self.footing.distance - steps > reach


@lru_cache(maxsize=16384)
def _after_my_move(forecast: Forecast, set_winner: int, furthest: int) -> list[float]:
    turn, distances = _turn(forecast), np.arange(furthest + 1).reshape(-1, 1, 1)
    finish = turn.after_first_move if set_winner == ME else turn.after_moves
    chances: list[float] = finish(set_winner, distances).ravel().tolist()
    return chances


@lru_cache(maxsize=64)
def _turn(forecast: Forecast) -> Turn:
    mine, theirs = (Splits(*np.array(dice)[:, None]) for dice in forecast.dice)
    return Turn(forecast.fighters, (mine, theirs), forecast.footing, forecast.impatience)


def _dice(side: Side) -> _Dice:
    return (0, 0, 0) if side.paralyzed else (side.move, side.attack, side.block)
