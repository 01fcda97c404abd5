"""Builds what the grammar's `bracket` rule reads.

This is the only part of the parser that knows one effect from another. A new effect needs its
words in the grammar, and an entry in one of the two tables below.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lark import Token, Transformer, v_args

from matrixc.matrix.effects import Effect, Gain, SendBack, Stun, Use
from matrixc.matrix.parse.lines.numbers import read_count
from matrixc.matrix.syntax import CounterNames, Extent

# The keys are the grammar's terminals.
_PLAIN: dict[str, Effect] = {"SEND_BACK": SendBack(), "STUN": Stun()}
_ON_COUNTER: dict[str, Callable[[int, str], Effect]] = {"USE": Use, "GAIN": Gain}

_Spelt = tuple[Effect, Token | None]
"""An effect, and the name of its counter."""


@dataclass(frozen=True, slots=True)
class Bracket(Extent):
    """A bracket that spells effects. It stays text if it names a counter that is not there."""

    effects: tuple[Effect, ...]
    names: tuple[Extent, ...]
    """The place of each counter's name, from the bracket's start."""

    def played(self, counters: CounterNames) -> tuple[Effect, ...]:
        """Return its effects with the fields' spellings, or none if a counter has no field."""
        bound = tuple(filter(None, map(counters.bind, self.effects)))
        return bound if len(bound) == len(self.effects) else ()

    @property
    def has_price(self) -> bool:
        return any(isinstance(effect, Use) for effect in self.effects)


def example_effects(counters: Iterable[str]) -> list[Effect]:
    """Return one of each effect that a character with these counters can have."""
    return [
        *_PLAIN.values(),
        *(make(1, name) for name in counters for make in _ON_COUNTER.values()),
    ]


def extent(first: Token, last: Token | None = None) -> tuple[int, int]:
    """Return the start and end of a token, or of a run of them."""
    return first.start_pos or 0, (last or first).end_pos or 0


@v_args(inline=True)
class BracketBuilder(Transformer[Token, object]):
    """Lark calls the method named after each rule with that rule's parts."""

    def bracket(self, *spelt: _Spelt) -> Bracket | None:
        """Return a bracket whose own place is yet to be set, or None for `[gain 0 Rage]`."""
        effects = tuple(effect for effect, _ in spelt)
        if any(effect.counter and not effect.amount for effect in effects):
            return None
        return Bracket(0, 0, effects, tuple(Extent(*extent(name)) for _, name in spelt if name))

    def plain_effect(self, words: Token) -> _Spelt:
        return _PLAIN[words.type], None

    def change(self, verb: Token, amount: Token | None, name: Token) -> _Spelt:
        return _ON_COUNTER[verb.type](read_count(amount or ""), str(name)), name

    def change_after_name(self, name: Token, change: Token) -> _Spelt:
        make = _ON_COUNTER["GAIN" if change[0] == "+" else "USE"]
        return make(read_count(change), str(name)), name
