"""What composed lines do to the dice of an attack, once both fighters have rolled."""

from collections.abc import Sequence

from matrixc.fight.effects import Box, Moment
from matrixc.fight.rules import events as ev
from matrixc.fight.rules.bonuses import bonus, in_force, with_verb
from matrixc.fight.rules.moments import fire
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.uses import spend_for_help
from matrixc.fight.verbs.modifiers import COUNT_AS, FORCE_REROLL

Throw = tuple[int, ...]
_WORTH_FORCING = 4


def after_rolling(
    game: Game, seats: tuple[int, int], helps: Sequence[InForce], throws: tuple[Throw, Throw]
) -> list[tuple[Throw, tuple[InForce, ...]]]:
    """Fire `on attack` and `on defence`, and return each side's dice and what it has gained."""
    fighters = [game.state.fighters[seat] for seat in seats]
    before = [fighter.boosts for fighter in fighters]
    for fighter, throw in zip(fighters, throws, strict=True):
        fighter.note(throw=throw)
    fire(game, seats[0], Moment.ATTACK, helps)
    fire(game, seats[1], Moment.DEFENCE, in_force(game.state.setup, seats[1], fighters[1]))
    results = []
    for fighter, had, box, throw in zip(
        fighters, before, (Box.ATTACK, Box.BLOCK), throws, strict=True
    ):
        # What is gained now for this attack is used up by it. The rest stands for the turn.
        old = set(map(id, had))
        new = [each for each in fighter.boosts if id(each) not in old]
        gained = tuple(
            [each for each in new if each.effect.step.serves_attacker is (box is Box.ATTACK)]
        )
        used = set(map(id, gained))
        fighter.boosts = tuple([each for each in fighter.boosts if id(each) not in used])
        dice = bonus([effect for _, effect in gained], box)
        if dice > 0 and (box is Box.ATTACK or fighter.block) and not fighter.paralyzed:
            throw += game.chance.roll(dice)
        results.append((tuple(sorted(throw)[max(0, -dice) :]), gained))
    return results


def modified(
    game: Game, seats: tuple[int, int], box: Box, throw: Throw, effects: Sequence[Sequence[InForce]]
) -> Throw:
    """Return the first seat's dice, after the rerolls that the second forces and its `count`s."""
    (seat, other), (own, theirs), dice = seats, effects, sorted(throw, reverse=True)
    done = 0
    for source, effect in with_verb(theirs, FORCE_REROLL):
        highest = dice[done : done + effect.step.amount] if effect.step.box is box else []
        if before := tuple([die for die in highest if die >= _WORTH_FORCING]):
            after = game.chance.roll(len(before))
            dice[done : done + len(after)] = after
            done += len(after)
            game.tell(ev.Rerolled(seat, source, box, before, after))
            spend_for_help(game, other, source)
    for source, effect in with_verb(own, COUNT_AS):
        step = effect.step
        if step.box is box and step.lowest in dice:
            dice = [step.limit if die == step.lowest else die for die in dice]
            game.tell(ev.Did(seat, source, effect))
            spend_for_help(game, seat, source)
    game.state.fighters[seat].note(throw=tuple(dice))
    return tuple(dice)
