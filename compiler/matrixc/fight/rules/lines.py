"""Plays a composed line: its guard, its price, its `may`, and then its steps.

A line of the ground is played for several seats at once, which share its throws and counters.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from matrixc.core.dice import Dice
from matrixc.core.rule import (
    Amount,
    AnyOf,
    Condition,
    Fact,
    Guard,
    Not,
    Test,
    dice_in,
    evaluate,
    rewritten,
    thrown,
)
from matrixc.fight.effects import MAX_COUNTER, MAX_DICE, Effect, Stay, Step
from matrixc.fight.quantities import SPELLING
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.amounts import Reader
from matrixc.fight.rules.choices import Accept, Pass, Phase
from matrixc.fight.rules.notes import Staying
from matrixc.fight.rules.setup import InForce, chains
from matrixc.fight.rules.state import Game
from matrixc.fight.verbs.modifiers import IGNORE
from matrixc.fight.verbs.verb import Duration

Keep = Callable[[int, Effect], None]
"""Puts an effect in force on a seat."""


def in_chains(
    seats: Sequence[int], lines: Iterable[InForce], act: Callable[[list[int], InForce], list[int]]
) -> None:
    """Have `act` play each line for the seats that it is left to, and say for which it happened."""
    for chain in chains(lines):
        left = list(seats)
        for line in chain:
            done = act(left, line) if left else []
            left = [seat for seat in left if seat not in done]


def boost(game: Game, source: str, seat: int, effect: Effect, is_news: bool = True) -> None:
    game.state.fighters[seat].boosts += (InForce(source, effect),)
    if is_news and not effect.moment:
        game.tell(ev.Gained(seat, source, effect))


def bring_in(game: Game, seats: list[int], line: InForce, keep: Keep | None = None) -> list[int]:
    """Judge a line for this turn. If it has a moment it then waits, and if not it happens."""
    source, effect = line
    if not effect.moment:
        return perform(game, seats, line, keep)
    for seat in _passing(game, seats, source, effect.guard, at_ready=True):
        (keep or partial(boost, game, source))(seat, effect.unguarded)
    return []


def stay(game: Game, seat: int, line: InForce, turns: Stay) -> None:
    """Keep a line in play for those of its turns that follow this one."""
    fighter, turn = game.state.fighters[seat], game.state.turn
    if turns.last:
        staying = Staying(*line, turn + turns.last, game.state.other(seat))
        fighter.note(staying=(*fighter.notes.staying, staying))


def perform(game: Game, seats: list[int], line: InForce, keep: Keep | None = None) -> list[int]:
    """Do a line's steps for the seats that pass its guard, pay and agree, and return those."""
    source, effect = line
    at_ready = not effect.moment
    seats = [s for s in seats if all(step.verb.is_possible(game, s) for step in effect.steps)]
    seats = _passing(game, seats, source, effect.guard + effect.check, at_ready)
    if effect.prices:
        seats = [seat for seat in seats if _reader(game, seat, source).can_pay(effect.prices)]
    seats = [seat for seat in seats if _agrees(game, seat, line)]
    for step in effect.prices if effect.then else (*effect.prices, *effect.deeds):
        for seat, sized in _sized(game, seats, source, step, at_ready):
            _do(game, seat, source, sized, keep or partial(boost, game, source))
    for seat in seats if effect.then else ():
        assert effect.then
        reader = _reader(game, seat, source, at_ready)
        if steps := tuple(filter(_is_something, [_fixed(s, reader) for s in effect.deeds])):
            later = InForce(source, Effect(None, (), steps))
            game.tell(ev.Gained(seat, source, replace(later.effect, lasts=effect.then)))
            stay(game, seat, later, effect.then)
            if not effect.then.first:
                perform(game, [seat], later)
    return seats


def _reader(game: Game, seat: int, source: str, at_ready: bool = False) -> Reader:
    return Reader(game.state, seat, game.state.other(seat), source, at_ready)


def _agrees(game: Game, seat: int, line: InForce) -> bool:
    if not line.effect.may:
        return True
    reader = _reader(game, seat, line.source, not line.effect.moment)
    steps = tuple([_fixed(step, reader) for step in line.effect.steps])
    if not any(_is_something(step) for step in steps if not step.verb.is_price):
        return False
    offer = Effect(line.effect.moment, (), steps, then=line.effect.then)
    return game.ask(seat, Phase.MAY, (Accept(line.source, offer), Pass())) != Pass()


def _fixed(step: Step, reader: Reader) -> Step:
    """Return a step with its variables as they now are. Its dice are thrown when it happens."""
    if step.formula is None:
        return step
    size = rewritten(
        step.formula, lambda t: t if isinstance(t, Dice) else evaluate(t, reader.number)
    )
    return step.of(_capped(step, size) if isinstance(size, int) else size)


def _capped(step: Step, size: int) -> int:
    return min(size, MAX_COUNTER if "counter" in step.verb.parts else MAX_DICE)


def _sized(
    game: Game, seats: list[int], source: str, step: Step, at_ready: bool
) -> Iterator[tuple[int, Step]]:
    counters = game.state.setup.counters
    is_shared = ("", step.subject) in counters and (source, step.subject) not in counters
    size = (
        None if step.formula is None or not seats else _throw(game, seats[0], source, step.formula)
    )
    for seat in seats[:1] if is_shared else seats:
        if size is None:
            yield seat, step
        else:
            number = evaluate(size, _reader(game, seat, source, at_ready).number)
            yield seat, step.of(_capped(step, number))


def _is_something(step: Step) -> bool:
    """Return whether a step does anything, now that its amount is known."""
    return step.verb.is_valid(step) and not (step.amount == 0 and step.verb.is_signed)


def _do(game: Game, seat: int, source: str, step: Step, keep: Keep) -> None:
    if not _is_something(step):
        return
    if step.verb.happens:
        step.verb.apply(game, seat, source, step)
        return
    if step.verb.duration is Duration.OF_THE_CARD:
        return
    bearer = seat if step.on_self else game.state.other(seat)
    if step.verb is IGNORE:
        fighter = game.state.fighters[bearer]
        fighter.note(ignoring=(*fighter.notes.ignoring, step.subject.casefold()))
    keep(bearer, step.alone().aimed_at_self)


def _throw(game: Game, seat: int, source: str, amount: Amount) -> Amount:
    totals = []
    for dice in dice_in(amount):
        chance = game.chance
        faces = [chance.roll(1)[0] if sides == 6 else chance.coin(sides) + 1 for sides in dice.each]
        totals.append(dice.total(faces))
        game.tell(ev.Threw(seat, source, SPELLING.amount(dice), tuple(faces), totals[-1]))
    return thrown(amount, totals)


def _passing(game: Game, seats: list[int], source: str, guard: Guard, at_ready: bool) -> list[int]:
    """Return the seats for which a guard holds. Its dice are thrown only if they are needed."""
    if not guard:
        return seats

    def all_of(left: list[int], tests: Guard) -> list[int]:
        for test in tests:
            left = left and passing(left, test)
        return left

    def passing(left: list[int], test: Test) -> list[int]:
        readers = [_reader(game, seat, source, at_ready) for seat in left]
        if isinstance(test, Fact):
            return [reader.seat for reader in readers if reader.is_so(test)]
        if isinstance(test, Condition):
            one, other = (_throw(game, left[0], source, side) for side in (test.left, test.right))
            known = Condition(one, test.relation, other)
            return [reader.seat for reader in readers if evaluate(known, reader.number)]
        found: list[int] = []
        for option in test.options if isinstance(test, AnyOf) else [(test.test,)]:
            found += all_of([seat for seat in left if seat not in found], option)
        return [seat for seat in left if (seat in found) != isinstance(test, Not)]

    return all_of(seats, guard)
