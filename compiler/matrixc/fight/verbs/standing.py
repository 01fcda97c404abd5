"""The verbs that stand. They do nothing by themselves: the rules ask which are `active`."""

from __future__ import annotations

from matrixc.core.prose import counted
from matrixc.core.rule import Who
from matrixc.fight.effects import (
    ALL_DUEL,
    AT_GO,
    IN_DECK,
    MAX_DICE,
    MAX_USES,
    ON_GEAR,
    Box,
    Place,
    Places,
    Step,
)
from matrixc.fight.verbs.values import BLOCK_DIE, Impact, Situation, cost_of, reroll_value
from matrixc.fight.verbs.verb import Duration, Legend, Verb, may_do_either, whom

_MOVE_DIE = 0.8
_THE_SET = 2.0
_THREATS_THAT_COME = 0.3
_HITS_WORTH_SAVING = 3
_SHOTS_THAT_HIT = 0.5


def how_long(place: Place) -> str:
    return "" if place in ALL_DUEL else " this turn"


def _of_a_weapon(box: Box) -> str:
    return " when you use it" if box is Box.ATTACK else " in contact"


def _bonus_dice(step: Step, place: Place) -> str:
    box = step.box
    dice = counted(abs(step.amount), f"{box.title()} die", f"{box.title()} dice")
    when = how_long(place)
    if place is Place.WEAPON and box is not Box.MOVE and step.on_self:
        when = _of_a_weapon(box)
    elif box is Box.ATTACK and place is not Place.ATTACK:
        # Only a played card's penalty counts for a shot.
        is_played = place in IN_DECK or not step.on_self
        when = when if step.amount < 0 and is_played else f" in contact{when}"
    return f"{dice}{when}"


def _describe_bonus(step: Step, place: Place) -> str:
    more, fewer = ("+", "−") if step.on_self else ("your opponent gains ", "your opponent loses ")
    return f"{more if step.amount > 0 else fewer}{_bonus_dice(step, place)}"


def _command_bonus(step: Step, place: Place) -> str:
    verb = "get" if step.on_self else "give your opponent"
    return f"{verb} {'+' if step.amount > 0 else '−'}{_bonus_dice(step, place)}"


def _bonus_value(step: Step, situation: Situation) -> float:
    box, mine = step.box, step.on_self
    dice = step.amount if mine else -step.amount
    if box is Box.MOVE:
        return _MOVE_DIE * max(-situation.steps, min(dice, situation.steps))
    if mine and box is Box.BLOCK and not situation.blocking:
        return 0
    chance = situation.striking if mine == (box is Box.ATTACK) else situation.guarding
    return chance * dice * (BLOCK_DIE if box is Box.BLOCK else 1)


def signed_formula(step: Step, size: str, what: str) -> str:
    whose = "" if step.on_self else "other's "
    return f"add {size} to {whose}{what}" if step.amount > 0 else f"take {size} from {whose}{what}"


BONUS = Verb(
    name="bonus",
    parts=("box", "dice", "target"),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"{step.amount:+} {step.box}{whom(step)}",
    spell_formula=lambda step, size: signed_formula(step, size, step.box),
    counts_d6=True,
    describe=_describe_bonus,
    command=_command_bonus,
    legend=Legend(1, 1, '"dice" more, or fewer, in the "box" of the "target"'),
    icon="{}",
    figure="{:+}",
    offers=lambda n: [
        (box, dice, who)
        for dice, who in ((n, Who.SELF), (-n, Who.SELF), (-n, Who.OTHER))
        for box in Box
    ],
    is_valid=lambda step: abs(step.amount) <= MAX_DICE,
    is_signed=True,
    value=_bonus_value,
)

RANGE = Verb(
    name="range",
    parts=("hexes",),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: f"range {step.amount}",
    describe=lambda step, _: f"shoots up to {counted(step.amount, 'hex', 'hexes')}",
    legend=Legend(1, 2, 'shoots up to so many "hexes"'),
    icon="range",
    offers=lambda n: [(max(2, n),)],
    places=AT_GO | {Place.WEAPON},
    is_single=True,
)


def _spell_save(step: Step) -> str:
    faces = "6" if step.lowest == 6 else f"{step.lowest}-6"
    return f"save {counted(step.amount, 'hit')} on {faces}{whom(step)}"


def _faces(step: Step) -> str:
    return {1: "any roll", 5: "a 5 or 6", 6: "a 6"}.get(step.lowest, f"{step.lowest} or more")


def _command_save(step: Step, place: Place) -> str:
    hits = f"{'up to ' * (step.amount > 1)}{counted(step.amount, 'hit')}"
    words = f"roll to cancel {hits} on {_faces(step)}{how_long(place)}"
    return words if step.on_self else f"let your opponent {words}"


def _describe_save(step: Step, place: Place) -> str:
    faces = _faces(step)
    if step.amount == 1:
        return f"after blocking, roll a die for one hit: {faces} cancels it"
    return f"after blocking, roll a die each for up to {step.amount} hits: {faces} cancels one"


def _save_value(step: Step, situation: Situation) -> float:
    saved = min(step.amount, _HITS_WORTH_SAVING) * (7 - step.lowest) / 6
    return situation.guarding * saved


SAVE = Verb(
    name="save",
    parts=("hits", "lowest"),
    duration=Duration.IN_FORCE,
    spell=_spell_save,
    describe=_describe_save,
    command=_command_save,
    describe_turned=_command_save,
    legend=Legend(1, 3, 'a die for each of up to so many "hits": "lowest" or more cancels it'),
    icon="save",
    figure="{}",
    is_valid=lambda step: step.amount > 0 and 1 <= step.lowest <= 6,
    merits=lambda step: dict.fromkeys(range(step.lowest, 7), step.amount),
    value=_save_value,
)


SHOOT = Verb(
    name="shoot",
    parts=("dice",),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: f"shoot {counted(step.amount, 'die', 'dice')}",
    spell_formula=lambda step, size: f"shoot {size}",
    counts_d6=True,
    describe=lambda step, place: (
        f"shoot{'s' * (place is Place.COMPANION)} at your opponent "
        f"with {counted(step.amount, 'die', 'dice')}"
    ),
    command=lambda step, _: f"shoot at your opponent with {counted(step.amount, 'die', 'dice')}",
    legend=Legend(1, 4, 'a companion\'s attack with so many "dice"'),
    icon="shoot",
    figure="{}",
    is_valid=lambda step: 0 < step.amount <= MAX_DICE,
    apply=lambda game, seat, source, step: game.shoot(game, seat, source, step.amount),
    impact=lambda step, me, other: Impact(harm=_SHOTS_THAT_HIT * step.amount),
)

WIN_SET = Verb(
    name="win_set",
    duration=Duration.IN_FORCE,
    spell=lambda _: "win the Set",
    describe=lambda step, _: "you win the Set",
    command=lambda step, _: "win the Set",
    legend=Legend(1, 9, "wins the Set"),
    icon="set",
    value=lambda step, _: _THE_SET,
)

BLOCKED = Verb(
    name="blocked",
    duration=Duration.OF_THE_CARD,
    spell=lambda _: "blocked",
    describe=lambda step, _: "nobody can enter",
    legend=Legend(1, 10, "nobody can enter"),
    icon="blocked",
    places=Places({Place.HEX}),
    takes_guard=False,
)


def _immunity_value(step: Step, situation: Situation) -> float:
    me, condition = situation.me, step.condition
    at_risk = condition in me.threats and condition not in me.immune + me.conditions
    chance = at_risk * situation.guarding * _THREATS_THAT_COME
    return chance * cost_of(condition, situation.other)


IMMUNE = Verb(
    name="immune",
    parts=("condition",),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"immune to {step.condition}{whom(step)}",
    command=lambda step, place: f"be immune to {step.condition}{how_long(place)}",
    describe_turned=lambda step, place: (
        f"make your opponent immune to {step.condition}{how_long(place)}"
    ),
    describe=lambda step, place: f"you cannot become {step.condition.adjective}{how_long(place)}",
    legend=Legend(2, 1, 'the "condition" never starts'),
    icon="immune",
    value=_immunity_value,
)


def _describe_reroll(step: Step, place: Place) -> str:
    box = step.box.title()
    dice = f"up to {step.amount} of your lowest {box} dice"
    dice = f"your lowest {box} die" if step.amount == 1 else dice
    when = _of_a_weapon(step.box) if place is Place.WEAPON else how_long(place)
    return f"you may reroll {dice} once per roll{when}"


def _command_reroll(step: Step, place: Place) -> str:
    dice = counted(step.amount, f"{step.box.title()} die", f"{step.box.title()} dice")
    when = _of_a_weapon(step.box) if place is Place.WEAPON else f" per roll{how_long(place)}"
    return f"reroll {'up to ' * (step.amount > 1)}{dice}{when}"


def _reroll_value(step: Step, situation: Situation) -> float:
    guarding = situation.guarding * situation.blocking
    chance = situation.striking if step.box is Box.ATTACK else guarding
    return chance * reroll_value(step.box, step.amount)


REROLL = Verb(
    name="reroll",
    parts=("box", "dice"),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"reroll {step.amount} {step.box}",
    counts_d6=True,
    describe=_describe_reroll,
    command=_command_reroll,
    legend=Legend(2, 2, 'up to so many of the lowest "dice" of the "box" are rolled again'),
    icon="reroll",
    figure="{}",
    offers=lambda n: [(Box.ATTACK, n), (Box.BLOCK, n)],
    is_valid=lambda step: step.box is not Box.MOVE and 0 < step.amount <= MAX_DICE,
    value=_reroll_value,
)

USES = Verb(
    name="uses",
    parts=("count",),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: counted(step.amount, "use"),
    describe=lambda step, _: f"{step} in each duel",
    legend=Legend(2, 7, 'the card works in "count" turns of a duel'),
    icon="uses",
    places=ON_GEAR,
    is_valid=lambda step: 0 < step.amount <= MAX_USES,
    takes_guard=False,
    is_single=True,
    is_aside=True,
    merits=lambda step: {"limit": step.amount - MAX_USES - 1},
)

RULE = Verb(
    name="rule",
    parts=("text",),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: f"rule: {step.subject}",
    describe=lambda step, _: step.subject,
    legend=Legend(2, 8, 'a "text" for people, which is not played'),
    icon="rule",
    is_valid=lambda step: bool(step.subject),
    takes_guard=False,
    is_aside=True,
    merits=may_do_either,
)

STANDING = (BONUS, RANGE, SAVE, SHOOT, WIN_SET, BLOCKED, IMMUNE, REROLL, USES, RULE)
