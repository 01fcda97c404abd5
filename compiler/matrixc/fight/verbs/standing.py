"""The verbs that stand. They do nothing by themselves: the rules ask which are `active`."""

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
from matrixc.fight.verbs.values import BLOCK_DIE, Situation, cost_of, reroll_value
from matrixc.fight.verbs.verb import Duration, Legend, Verb, may_do_either

_MOVE_DIE = 0.8
_THE_SET = 2.0
_THREATS_THAT_COME = 0.3
_HITS_WORTH_SAVING = 3

# An Attack card is turned over in time to weaken the block it meets, and the other way round.
_WEAKENED_BY = {Box.ATTACK: {Place.BLOCK}, Box.BLOCK: {Place.ATTACK}, Box.MOVE: set()}


def _how_long(place: Place) -> str:
    return "" if place in ALL_DUEL else " this turn"


def _of_a_weapon(box: Box) -> str:
    return " when you use it" if box is Box.ATTACK else " in contact"


def _describe_bonus(step: Step, place: Place) -> str:
    box, adds = step.box, step.amount > 0
    dice = counted(abs(step.amount), f"{box.title()} die", f"{box.title()} dice")
    when = _how_long(place)
    if place is Place.WEAPON and box is not Box.MOVE:
        when = _of_a_weapon(box)
    elif box is Box.ATTACK and place is not Place.ATTACK:
        # Only a played card's penalty counts for a shot.
        when = when if step.amount < 0 and place in IN_DECK else f" in contact{when}"
    if step.on_self:
        return f"{'+' if adds else '−'}{dice}{when}"
    return f"your opponent {'gains' if adds else 'loses'} {dice}{when}"


def _bonus_places(step: Step) -> Places:
    if not step.on_self:
        return AT_GO | _WEAKENED_BY[step.box]
    places = ALL_DUEL | AT_GO | {Place(step.box)}
    # Moving comes first, so a Move card can still cost the dice of the other two.
    return places | {Place.MOVE} if step.amount < 0 else places


def _bonus_value(step: Step, situation: Situation) -> float:
    box, mine = step.box, step.on_self
    dice = step.amount if mine else -step.amount
    if box is Box.MOVE:
        return _MOVE_DIE * max(-situation.steps, min(dice, situation.steps))
    if mine and box is Box.BLOCK and not situation.blocking:
        return 0
    chance = situation.striking if mine == (box is Box.ATTACK) else situation.guarding
    return chance * dice * (BLOCK_DIE if box is Box.BLOCK else 1)


BONUS = Verb(
    name="bonus",
    parts=("box", "dice", "target"),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"{step.amount:+} {step.box}{'' if step.on_self else ' other'}",
    describe=_describe_bonus,
    legend=Legend(1, 1, '"dice" more, or fewer, in the "box" of the "target"'),
    icon="{}",
    figure="{:+}",
    offers=lambda n: [
        (box, dice, who)
        for dice, who in ((n, Who.SELF), (-n, Who.SELF), (-n, Who.OTHER))
        for box in Box
    ],
    places=_bonus_places,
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
    places=lambda _: Places({Place.WEAPON, Place.COMPANION}),
    is_single=True,
)


def _spell_save(step: Step) -> str:
    faces = "6" if step.lowest == 6 else f"{step.lowest}-6"
    return f"save {counted(step.amount, 'hit')} on {faces}"


def _describe_save(step: Step, place: Place) -> str:
    faces = {1: "any roll", 5: "a 5 or 6", 6: "a 6"}.get(step.lowest, f"{step.lowest} or more")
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
    legend=Legend(1, 3, 'a die for each of up to so many "hits": "lowest" or more cancels it'),
    icon="save",
    figure="{}",
    places=lambda _: (ALL_DUEL - {Place.WEAPON}) | AT_GO | {Place.BLOCK},
    is_valid=lambda step: step.amount > 0 and 1 <= step.lowest <= 6,
    merits=lambda step: dict.fromkeys(range(step.lowest, 7), step.amount),
    value=_save_value,
)

SHOOT = Verb(
    name="shoot",
    parts=("dice",),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: f"shoot {counted(step.amount, 'die', 'dice')}",
    describe=lambda step, _: f"shoots at your opponent with {counted(step.amount, 'die', 'dice')}",
    legend=Legend(1, 4, 'a companion\'s attack with so many "dice"'),
    icon="shoot",
    places=lambda _: Places({Place.COMPANION}),
    is_valid=lambda step: 0 < step.amount <= MAX_DICE,
)

WIN_SET = Verb(
    name="win_set",
    duration=Duration.IN_FORCE,
    spell=lambda _: "win the Set",
    describe=lambda step, _: "you win the Set",
    legend=Legend(1, 9, "wins the Set"),
    icon="set",
    places=lambda _: Places({Place.SET}),
    value=lambda step, _: _THE_SET,
)

BLOCKED = Verb(
    name="blocked",
    duration=Duration.OF_THE_CARD,
    spell=lambda _: "blocked",
    describe=lambda step, _: "nobody can enter",
    legend=Legend(1, 10, "nobody can enter"),
    icon="blocked",
    places=lambda _: Places({Place.HEX}),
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
    spell=lambda step: f"immune to {step.condition}",
    describe=lambda step, place: f"you cannot become {step.condition.adjective}{_how_long(place)}",
    legend=Legend(2, 1, 'the "condition" never starts'),
    icon="immune",
    places=lambda _: ALL_DUEL | AT_GO | {Place.BLOCK},
    value=_immunity_value,
)


def _describe_reroll(step: Step, place: Place) -> str:
    box = step.box.title()
    dice = f"up to {step.amount} of your lowest {box} dice"
    dice = f"your lowest {box} die" if step.amount == 1 else dice
    when = _of_a_weapon(step.box) if place is Place.WEAPON else _how_long(place)
    return f"you may reroll {dice} once per roll{when}"


def _reroll_value(step: Step, situation: Situation) -> float:
    guarding = situation.guarding * situation.blocking
    chance = situation.striking if step.box is Box.ATTACK else guarding
    return chance * reroll_value(step.box, step.amount)


REROLL = Verb(
    name="reroll",
    parts=("box", "dice"),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"reroll {step.amount} {step.box}",
    describe=_describe_reroll,
    legend=Legend(2, 2, 'up to so many of the lowest "dice" of the "box" are rolled again'),
    icon="reroll",
    figure="{}",
    offers=lambda n: [(Box.ATTACK, n), (Box.BLOCK, n)],
    places=lambda step: ALL_DUEL | AT_GO | {Place(step.box)},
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
    places=lambda _: ON_GEAR,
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
    places=lambda _: Places(Place),
    is_valid=lambda step: bool(step.subject),
    takes_guard=False,
    is_aside=True,
    merits=may_do_either,
)

STANDING = (BONUS, RANGE, SAVE, SHOOT, WIN_SET, BLOCKED, IMMUNE, REROLL, USES, RULE)
