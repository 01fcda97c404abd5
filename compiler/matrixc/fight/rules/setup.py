"""What is agreed before a match and never changes during it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.fight.arena import Arena
from matrixc.fight.effects import Bonus, Box, Effect, Trigger, Triggered
from matrixc.fight.rules.legality import require_legal
from matrixc.fight.tables import DeckCard, Duelist, Weapon

MAX_TURNS = 100

SEATS = (0, 1)
"""The duelist named first has seat 0. The opponent of `seat` is `1 - seat`."""


class InForce(NamedTuple):
    """An effect that applies to a fighter, with the name that events give as its source."""

    source: str
    effect: Effect


@dataclass(frozen=True, eq=False)
class Setup:
    """Making one checks it. Reuse it from match to match: legal moves are cached against it."""

    duelists: tuple[Duelist, Duelist]
    arena: Arena
    advanced: bool = False
    max_turns: int = MAX_TURNS
    discreet: bool = False
    """Ask about a card even if it is not in hand, for a table where being asked would tell."""

    def __post_init__(self) -> None:
        if self.max_turns < 1:
            raise UsageError("a duel needs at least one turn")
        require_legal(self.duelists, self.arena, self.advanced)

    @property
    def best_of(self) -> int:
        return 3 if self.advanced else 1

    @cached_property
    def weapons(self) -> tuple[tuple[Weapon, ...], ...]:
        """For each seat, the different weapons that it may attack with."""
        return tuple(
            tuple(dict.fromkeys(duelist.weapons)) if self.advanced else ()
            for duelist in self.duelists
        )

    @cached_property
    def decks(self) -> tuple[tuple[DeckCard, ...], ...]:
        return tuple(
            duelist.deck.cards if self.advanced and duelist.deck else ()
            for duelist in self.duelists
        )

    @cached_property
    def gear(self) -> tuple[tuple[InForce, ...], ...]:
        """For each seat, the effects of its gear that do not depend on the weapon in use."""
        return tuple(
            tuple(
                InForce(card.name, effect)
                for card in (duelist.gear if self.advanced else ())
                for effect in card.effects
                if not (isinstance(card, Weapon) and only_when_wielded(effect))
            )
            for duelist in self.duelists
        )

    @cached_property
    def ground(self) -> tuple[tuple[InForce, ...], ...]:
        """For each hex, the arena's rules for a fighter who stands there."""
        return tuple(
            tuple(InForce(self.arena.name, effect) for effect in effects)
            for effects in self.arena.effects_at
        )


def only_when_wielded(effect: Effect) -> bool:
    match effect:
        case Bonus(Box.ATTACK) | Triggered(Trigger.HIT):
            return True
        case _:
            return False
