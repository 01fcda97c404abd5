"""Rerolls the dice that a player would, so that nobody has to be asked."""

from collections.abc import Callable, Iterable, Sequence

from matrixc.fight.effects import Box
from matrixc.fight.rules.events import Rerolled
from matrixc.fight.rules.setup import InForce
from matrixc.fight.rules.state import Game
from matrixc.fight.rules.uses import free_first, spend_for_help
from matrixc.fight.verbs.standing import REROLL

_FACES = range(1, 7)


def reroll(
    game: Game,
    seat: int,
    effects: Iterable[InForce],
    box: Box,
    own: tuple[int, ...],
    score: Callable[[Sequence[int]], int],
) -> tuple[int, ...]:
    """Return the dice `own`, which were rolled for `box`, after the rerolls that `effects` give.

    `score` says how well some dice would do against the opponent's.
    """
    sources = [
        source
        for source, effect in free_first(game, seat, effects)
        if effect.verb is REROLL and effect.step.box is box and not effect.moment
        for _ in range(effect.step.amount)
    ][: len(own)]
    if not sources:
        return own
    dice = sorted(own)
    changes: dict[str, list[tuple[int, int]]] = {}
    unspent = iter(sources)
    for at in range(len(sources)):
        if _is_worth_rerolling(dice, at, len(sources), score):
            (roll,) = game.chance.roll(1)
            changes.setdefault(next(unspent), []).append((dice[at], roll))
            dice[at] = roll
    for source, pairs in changes.items():
        before, after = zip(*pairs, strict=True)
        game.tell(Rerolled(seat, source, box, before, after))
        spend_for_help(game, seat, source)
    return tuple(dice)


def _is_worth_rerolling(
    dice: Sequence[int], at: int, end: int, score: Callable[[Sequence[int]], int]
) -> bool:
    """Return whether rerolling `dice[at:end]` could gain, and `dice[at]` loses none on average."""

    def showing(*faces: int) -> int:
        return score([*dice[:at], *faces, *dice[at + len(faces) :]])

    now = score(dice)
    return showing(*[6] * (end - at)) > now and sum(map(showing, _FACES)) >= len(_FACES) * now
