"""Lets a card ask a question in the middle of a rule.

The match stops where it is. With the answer it goes back to the last choice, and plays silently up
to the question again with the same dice. So a waiting match is plain data, like any other.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from matrixc.fight.rules.choices import Choice, Phase
from matrixc.fight.rules.combat import shoot
from matrixc.fight.rules.events import Event
from matrixc.fight.rules.state import Chance, Game, Paused

_Item = TypeVar("_Item")


class _QuestionError(Exception):
    """It holds the phase, the queue and the options with which the match is to wait."""


class _Recorded:
    """A `Chance` that gives the `draws` again, and then adds new ones to them."""

    def __init__(self, chance: Chance, draws: Sequence[Any]) -> None:
        self._chance, self.draws, self._given = chance, list(draws), 0

    def _next(self, draw: Callable[[], _Item]) -> _Item:
        if self._given == len(self.draws):
            self.draws.append(draw())
        self._given += 1
        result: _Item = self.draws[self._given - 1]
        return result

    def roll(self, dice: int) -> tuple[int, ...]:
        return self._next(lambda: self._chance.roll(dice))

    def coin(self, contenders: int) -> int:
        return self._next(lambda: self._chance.coin(contenders))

    def shuffle(self, cards: list[_Item]) -> None:
        def shuffled() -> tuple[_Item, ...]:
            self._chance.shuffle(cards)
            return tuple(cards)

        cards[:] = self._next(shuffled)


def with_questions(game: Game, choice: Choice | None, play: Callable[[Game, Any], None]) -> None:
    """Have `play` make the choice, or go on with it as the answer to the waiting question."""
    state, paused = game.state, game.state.paused
    if paused and choice:
        paused = paused._replace(answers=(*paused.answers, choice))
        state.restore(paused.before)
    else:
        paused = Paused(state.copy(), choice)
    chance, answers, told = _Recorded(game.chance, paused.draws), list(paused.answers), paused.told
    heard = 0

    def tell(event: Event) -> None:
        nonlocal heard
        heard += 1
        if heard > told:
            game.tell(event)

    def ask(seat: int, phase: Phase, options: Sequence[Choice]) -> Choice:
        if len(options) == 1:
            return options[0]
        if not answers:
            raise _QuestionError(phase, (seat,), tuple(options))
        return answers.pop(0)

    try:
        play(Game(state, chance, tell, ask, shoot), paused.choice)
    except _QuestionError as question:
        state.phase, state.queue, state.options = question.args
        state.paused = paused._replace(draws=tuple(chance.draws), told=heard)
