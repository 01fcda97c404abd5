"""Chooses a weapon, and keeps one of few uses for an attack that is worth it."""

from matrixc.fight.effects import Box
from matrixc.fight.players.expert.health import health_of_both
from matrixc.fight.players.expert.lines import weapon_as_now
from matrixc.fight.players.expert.profile import USES_A_DUEL, Attack, attack_with
from matrixc.fight.players.expert.win_chance import mean_hits
from matrixc.fight.rules.bonuses import block_dice, dice_for
from matrixc.fight.rules.choices import Choice, Strike
from matrixc.fight.rules.view import View
from matrixc.fight.verbs.values import Health

# A use is spent if it gains this share of what it would gain against no block.
_LEAST_SHARE_FOR_A_USE = 0.25


def choose_strike(view: View) -> Choice:
    """Choose the strongest attack, unless it would waste a use."""
    me, other = health_of_both(view)
    uses = view.uses_left(view.seat)
    attacks = []
    for choice in view.options:
        weapon = choice.weapon if isinstance(choice, Strike) else None
        left = uses.get(weapon.name) if weapon else None
        weapon = weapon and weapon_as_now(view, view.seat, weapon)
        attacks.append((attack_with(weapon, me, other), left, choice))
    # The first of equals is kept, which is fists or holding fire, and then an unlimited weapon.
    attacks.sort(key=lambda each: (-each[0].strength, each[1] is not None))
    best, left, choice = attacks[0]
    if left is None or me.pool <= 0:
        return choice
    spare, _, instead = next(each for each in attacks if each[1] is None)
    gain = _expected_gain(view, best, other) - (
        _expected_gain(view, spare, other) if isinstance(instead, Strike) else 0
    )
    later = min(best.strength - spare.strength, other.pool) * min(1, USES_A_DUEL / left)
    return choice if gain > _LEAST_SHARE_FOR_A_USE * max(0, later) else instead


def _expected_gain(view: View, attack: Attack, victim: Health) -> float:
    """Return the dice that the attack would gain now, on average."""
    setup, me, ranged = view.setup, view.me, not view.in_contact
    dice = attack.dice
    if not ranged:
        dice = dice_for(setup, view.seat, me, Box.ATTACK, me.attack, dice)
    guard = block_dice(setup, view.other_seat, view.other, ranged)
    hits, chance = mean_hits(max(0, dice), guard, most=max(0, victim.pool))
    rerolls = Attack(rerolls=attack.rerolls).strength if guard else 0
    return hits + rerolls + chance * attack.on_hit.total
