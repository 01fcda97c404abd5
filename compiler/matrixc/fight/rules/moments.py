"""Fires a moment: the lines that wait for it happen, each as its verbs say."""

from collections.abc import Iterable

from matrixc.fight.effects import Moment, Step
from matrixc.fight.rules.bonuses import in_force
from matrixc.fight.rules.lines import in_chains, perform
from matrixc.fight.rules.setup import InForce, chains
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.uses import free_first, spend_for_help


def fire(game: Game, seat: int, moment: Moment, effects: Iterable[InForce] | None = None) -> None:
    """Carry out what waits for `moment`: among `effects`, or else all that is in force."""
    state = game.state
    if effects is None:
        effects = in_force(state.setup, seat, state.fighters[seat])
    due = [each for each in effects if each.effect.moment is moment]
    # Nothing that a moment sets off fires it again, so two cards cannot answer each other for ever.
    if not due or (seat, moment) in state.firing:
        return

    def act(seats: list[int], line: InForce) -> list[int]:
        source, effect = line
        if effect.is_simple:  # Its trigger comes in vain if it changes nothing.
            done, has_helped = seats, effect.verb.apply(game, seat, source, effect.step)
        else:
            has_helped = bool(done := perform(game, seats, line))
        if has_helped:
            spend_for_help(game, seat, source)
        return done

    state.firing += ((seat, moment),)
    in_chains([seat], free_first(game, seat, due), act)
    state.firing = state.firing[:-1]


def fire_for_all(game: Game, moment: Moment) -> None:
    """Fire a moment that comes to everyone. They share each composed line of the ground."""
    state, setup = game.state, game.state.setup
    # Gathered first, so that no fighter's effects can switch another's gear off.
    effects = [in_force(setup, seat, fighter) for seat, fighter in enumerate(state.fighters)]
    if setup.composes:
        ground = [InForce(source, effect.unguarded) for source, effect in setup.ground_lines]
        due = chains(each for each in ground if each.effect.moment is moment)
        shared = [each for chain in due if not chain[0].effect.is_simple for each in chain]
        in_chains(
            state.order,
            shared,
            lambda seats, line: perform(game, [s for s in seats if line in effects[s]], line),
        )
        effects = [tuple([each for each in own if each not in shared]) for own in effects]
    for seat in state.order:
        fire(game, seat, moment, effects[seat])


def aimed_at(game: Game, seat: int, step: Step) -> int:
    return seat if step.on_self else game.state.other(seat)
