"""The facts from which a verb's value is estimated, and the units in which it is counted."""

from __future__ import annotations

from typing import NamedTuple

from matrixc.fight.effects import Box, Condition

# The expert counts in dice of the pool.

# Poison and burn cost one die on average. This is less, as they may fail to knock out.
CONDITION_COST = 0.9
BLOCK_DIE = 0.7
A_CARD = 0.4
REROLL_GAINS = {Box.ATTACK: 0.25, Box.BLOCK: 0.4}
"""How often a rerolled die wins or stops a hit, if it could. Counted for pools of 2 to 9."""
REROLLS_THAT_COUNT = 4
CARDS_THAT_COUNT = 3
"""Drawing or discarding more cards than this is taken to make no further difference."""
BREAKING_OFF = 1.5
"""A push that breaks contact cancels the reply, if the pusher struck first."""


class Health(NamedTuple):
    """All that decides what an effect would do to a fighter."""

    pool: int
    """The pool, less the hits already taken this turn."""
    missing: int
    """The dice lost since the duel began, which healing could bring back."""
    conditions: tuple[Condition, ...] = ()
    ready: int = 0
    """The pool on which an `if` is judged, or 0 for a turn that is yet to come."""
    hand: int = CARDS_THAT_COUNT
    deck: int = CARDS_THAT_COUNT
    threats: tuple[Condition, ...] = tuple(Condition)
    """The conditions that the opponent or the arena could give this fighter."""
    immune: tuple[Condition, ...] = ()
    pushed: tuple[float, ...] = (0,)
    """The dice that the ground would take for a push of 1, 2... hexes, as far as there is room."""
    pulled: tuple[float, ...] = ()


class Situation(NamedTuple):
    """What a fighter expects of this turn. The defaults are those of an ordinary fight."""

    me: Health = Health(8, 4)
    other: Health = Health(8, 4)
    striking: float = 0.8
    """The chance of attacking hand to hand."""
    guarding: float = 0.8
    """The chance of being attacked."""
    steps: int = 1
    """The bonus steps that would be of use."""
    blocking: bool = True
    """Whether the fighter has dice in Block, without which bonus dice there do nothing."""


class Impact(NamedTuple):
    """The dice that some instants cost the opponent (`harm`) and bring their owner (`gain`)."""

    harm: float = 0
    gain: float = 0
    stops: int = 0
    """The attack dice that the other fighter loses at once."""
    repels: bool = False
    """Whether the other fighter is pushed out of contact."""

    @property
    def total(self) -> float:
        return self.harm + self.gain + BREAKING_OFF * self.repels


NO_IMPACT = Impact()


def reroll_value(box: Box, dice: int) -> float:
    return REROLL_GAINS[box] * min(dice, REROLLS_THAT_COUNT)


def cost_of(condition: Condition, opponent: Health) -> float:
    """Return a condition's cost in dice. Paralysis lets the opponent's whole pool hit unblocked."""
    return max(1, opponent.pool - 1) if condition is Condition.PARALYSIS else CONDITION_COST


# The way that a move takes is part of the rules, so it has whole weights that are never tuned.
# A condition costs a die on average, but later.
DIE_WEIGHT, CONDITION_WEIGHT, CARD_WEIGHT, USE_WEIGHT = 10, 9, 4, 2


class Walker(NamedTuple):
    """All that decides what the ground would do to a fighter, and the weight of what it does."""

    life: int
    """The hits that would knock the fighter out."""
    missing: int
    """The dice that healing could bring back."""
    has_cards: bool
    conditions: frozenset[Condition]
    immune: frozenset[Condition]
    always_immune: frozenset[Condition]
    """The conditions that are kept off without spending a use."""
    harm: int = 0
    gain: int = 0

    def losing(self, weight: int) -> Walker:
        return self._replace(harm=self.harm + weight)

    def gaining(self, weight: int) -> Walker:
        return self._replace(gain=self.gain + weight)
