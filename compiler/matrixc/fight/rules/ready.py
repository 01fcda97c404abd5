"""Starts a turn for composed lines: judges those that are in play, and fires the start of turn."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from matrixc.fight.effects import Effect, Moment, Step
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.bonuses import working_cards
from matrixc.fight.rules.lines import boost, bring_in, in_chains
from matrixc.fight.rules.moments import fire_for_all
from matrixc.fight.rules.notes import Notes, Staying
from matrixc.fight.rules.setup import InForce, chains
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.uses import spend_for_help
from matrixc.fight.verbs.modifiers import IGNORE
from matrixc.fight.verbs.standing import WIN_SET


def start_turn(game: Game) -> None:
    state = game.state
    for fighter in state.fighters:
        counters, staying, gone = fighter.notes[:3]
        due = tuple([each for each in staying if each.last >= state.turn])
        fighter.notes = Notes(counters, due, gone)
    # Lines with no moment come last, so that they count what the start of the turn has brought.
    carried = [fighter.notes.staying for fighter in state.fighters]
    _judge_all(game, carried, early=True)
    fire_for_all(game, Moment.START_OF_TURN)
    _judge_all(game, carried, early=False)


def _judge_all(game: Game, carried: Sequence[Sequence[Staying]], early: bool) -> None:
    state, setup = game.state, game.state.setup

    def is_due(chain: Iterable[Effect]) -> bool:
        return any(effect.moment or effect.verb is IGNORE for effect in chain) == early

    def due(lines: Iterable[InForce]) -> list[InForce]:
        return [line for each in chains(lines) if is_due(e for _, e in each) for line in each]

    judge_ground(game, due(setup.ground_lines))
    for seat in state.order:
        fighter = state.fighters[seat]
        cards = working_cards(setup, seat, fighter)
        gear = [InForce(card.name, effect) for card in cards for effect in card.effects]
        if fighter.paralyzed:  # A line that waits may yet work, after a cure.
            gear = [line for line in gear if line.effect.moment]
        in_chains([seat], due(gear), partial(_judge_gear, game))
        still = [each for each in carried[seat] if each in fighter.notes.staying]
        for other, lines in groupby(still, lambda each: each.other):
            with state.facing(seat, other):
                staying = [InForce(each.source, each.effect) for each in lines]
                in_chains([seat], due(staying), partial(bring_in, game))


def judge_ground(game: Game, lines: Iterable[InForce]) -> None:
    """Judge lines of the ground for everyone, since anyone may come to stand there."""
    state = game.state
    known = state.fighters[state.order[0]].notes.judged if state.order else {}
    in_chains(state.order, [line for line in lines if line not in known], partial(_judge, game))


def _judge_gear(game: Game, seats: list[int], line: InForce) -> list[int]:
    (seat,), (source, effect) = seats, line
    if not effect.moment and effect.is_simple and not effect.step.on_self:
        done = bring_in(game, seats, line)
    else:
        done = _judge(game, seats, line)
    # A use is otherwise spent when the dice are rolled.
    if done and (effect.then or any(_helps_at_once(step) for step in effect.steps)):
        spend_for_help(game, seat, source)
    return done


def _helps_at_once(step: Step) -> bool:
    return step.verb.happens or not step.on_self or step.verb in (WIN_SET, IGNORE)


def _judge(game: Game, seats: list[int], line: InForce) -> list[int]:
    """Note what a line of gear or ground comes to this turn."""
    state, (source, effect) = game.state, line
    if effect.is_simple:
        holding = [seat for seat in seats if effect.holds(state.fighters[seat].ready_pool)]
        return [] if effect.moment else holding
    if effect.lasts and state.turn > effect.lasts.last + 1:
        return []

    def note(seat: int, *results: Effect) -> None:
        judged = state.fighters[seat].notes.judged
        state.fighters[seat].note(judged={**judged, line: (*judged.get(line, ()), *results)})

    def keep(seat: int, result: Effect) -> None:
        if seat not in seats or (effect.does("discard_this") and not effect.moment):
            boost(game, source, seat, result)
            return
        note(seat, result)
        is_news = (
            source in state.setup.cards or line in state.setup.ground[state.fighters[seat].hex]
        )
        if is_news and not result.moment:
            game.tell(ev.Gained(seat, source, result))

    for seat in seats:
        note(seat)
    return bring_in(game, seats, line, keep)
