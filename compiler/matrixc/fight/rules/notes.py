"""What a player would note on paper for composed lines. All of it is open to everyone."""

from collections.abc import Mapping
from typing import NamedTuple

from matrixc.fight.effects import Effect
from matrixc.fight.rules.setup import CounterKey, InForce


class Staying(NamedTuple):
    """A line that is played again at each Ready, up to its `last` turn."""

    source: str
    effect: Effect
    last: int
    other: int
    """The enemy whom `other` meant when it came into play."""


class Notes(NamedTuple):
    """Its mappings are replaced, and never changed."""

    counters: Mapping[CounterKey, int] = {}
    """The counters that have left their starting values."""
    staying: tuple[Staying, ...] = ()
    gone: tuple[str, ...] = ()
    """The name of each warrior or piece of gear that has discarded itself."""

    # The rest is for one turn.
    judged: Mapping[InForce, tuple[Effect, ...]] = {}
    """What each composed line of the gear and the ground came to at Ready."""
    allotted: tuple[int, int, int] = (0, 0, 0)
    moved: int = 0
    throw: tuple[int, ...] = ()
    hits: int = 0
    """The hits of the last attack that the fighter made or met."""
    ignoring: tuple[str, ...] = ()
    shots: tuple[tuple[str, int], ...] = ()
    """The card and dice of each shot that waits for Go, when there are Block dice to meet it."""


NO_NOTES = Notes()
