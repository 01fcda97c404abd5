"""The player that picks any legal choice."""

from random import Random

from matrixc.fight.rules.choices import Choice
from matrixc.fight.rules.view import View


class RandomPlayer:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Choice:
        return view.options[int(self._rng.random() * len(view.options))]
