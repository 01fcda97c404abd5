"""The verbs that change a card's own counters, and the one that pays a price."""

from collections.abc import Callable
from functools import partial

from matrixc.core.prose import counted
from matrixc.core.rule import Variable
from matrixc.fight.effects import MAX_COUNTER, Step
from matrixc.fight.quantities import CARDS, ENERGY
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.amounts import counter_of
from matrixc.fight.rules.cards import discard_by_choice
from matrixc.fight.rules.state import Game
from matrixc.fight.verbs.values import A_CARD, Impact
from matrixc.fight.verbs.verb import Duration, Legend, Verb, in_counter, may_do_either

_A_POINT = 0.3
"""What one of a counter is taken to be worth, in dice."""


def _change(to: Callable[[int, int], int], game: Game, seat: int, source: str, step: Step) -> bool:
    """Set a counter `to` a function of its value and the step's amount."""
    state = game.state
    key, was = counter_of(state, seat, source, step.subject)
    now = max(0, min(to(was, step.amount), state.setup.counters[key].limit or MAX_COUNTER))
    if now != was:
        # Everyone keeps a note of the arena's counters.
        for fighter in [state.fighters[seat]] if key.card else state.fighters:
            fighter.note(counters={**fighter.notes.counters, key: now})
        game.tell(ev.Counted(seat, source, step.subject, now - was, now, not key.card))
    return now != was


_subtract = partial(_change, lambda was, amount: was - amount)
_counting = partial(
    Verb,
    parts=("counter", "count"),
    duration=Duration.INSTANT,
    icon="tally",
    offers=lambda _: [],
    is_judged=True,
    merits=may_do_either,
)

GAIN = _counting(
    name="gain",
    spell=lambda step: f"gain {in_counter(step)}",
    spell_formula=lambda step, size: f"add {size} to {step.subject}",
    describe=lambda step, _: f"gain {in_counter(step)}",
    legend=Legend(3, 9, 'the "counter" rises by "count"'),
    apply=partial(_change, lambda was, amount: was + amount),
    impact=lambda step, me, other: Impact(gain=_A_POINT * step.amount),
)

LOSE = _counting(
    name="lose",
    spell=lambda step: f"lose {in_counter(step)}",
    spell_formula=lambda step, size: (
        f"lose all {size}"
        if step.formula == Variable(step.subject)
        else f"take {size} from {step.subject}"
    ),
    describe=lambda step, _: f"lose {in_counter(step)}",
    legend=Legend(3, 10, 'the "counter" falls by "count"'),
    apply=_subtract,
    impact=lambda step, me, other: Impact(gain=-_A_POINT * step.amount),
)

SET = _counting(
    name="set",
    spell=lambda step: f"set {step.subject} to {step.amount}",
    describe=lambda step, _: f"set {step.subject} to {step.amount}",
    legend=Legend(3, 11, 'the "counter" becomes "count"'),
    is_valid=lambda step: step.amount >= 0,
    apply=partial(_change, lambda was, amount: amount),
    impact=lambda step, me, other: Impact(gain=_A_POINT * (step.amount - 1)),
)


def _price(step: Step) -> str:
    return counted(step.amount, "card") if step.subject == CARDS else in_counter(step)


def _pay(game: Game, seat: int, source: str, step: Step) -> bool:
    if step.subject == CARDS:
        return discard_by_choice(game, seat, source, step.amount)
    if step.subject != ENERGY:
        return _subtract(game, seat, source, step)
    game.state.fighters[seat].pool -= step.amount
    game.tell(ev.Did(seat, source, step.alone()))
    return True


PAY = _counting(
    name="pay",
    spell=lambda step: f"use {_price(step)}",
    describe=lambda step, _: f"{'discard' if step.subject == CARDS else 'spend'} {_price(step)}",
    tell=lambda step: f"spends {_price(step)}",
    legend=Legend(3, 12, 'a price, paid first: "count" of a "counter", of energy, or of cards'),
    is_price=True,
    apply=_pay,
    impact=lambda step, me, other: Impact(
        gain=-step.amount * {ENERGY: 1, CARDS: A_CARD}.get(step.subject, _A_POINT / 3)
    ),
)

COUNTERS = (GAIN, LOSE, SET, PAY)
