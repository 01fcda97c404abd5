"""More verbs that stand: those that modify an attack or a move, and a card's facts about itself."""

from matrixc.core.prose import counted
from matrixc.fight.effects import (
    EVERYWHERE,
    MAX_COUNTER,
    MAX_DICE,
    Box,
    Place,
    Places,
    Step,
)
from matrixc.fight.quantities import COMBAT_ZONE
from matrixc.fight.verbs.standing import how_long, signed_formula
from matrixc.fight.verbs.values import Situation, reroll_value
from matrixc.fight.verbs.verb import Duration, Legend, Verb, have, in_counter, may_do_either, whom

_A_HEX_OF_RANGE = 0.3
_FREE_PASSAGE = 0.4
_A_PIP = 0.08


def _when(place: Place) -> str:
    return " when you use it" if place is Place.WEAPON else how_long(place)


def _for_owner(step: Step) -> int:
    return step.amount if step.on_self else -step.amount


def _whose(step: Step) -> str:
    return "" if step.on_self else "other's "


def _describe_reach(step: Step, place: Place) -> str:
    whose = "your" if step.on_self else "your opponent's"
    what = "it" if place is Place.WEAPON and step.on_self else f"{whose} ranged weapons"
    return f"give {what} {'+' if step.amount > 0 else '−'}{abs(step.amount)} range{how_long(place)}"


REACH = Verb(
    name="reach",
    parts=("hexes", "target"),
    subject=Box.ATTACK,
    duration=Duration.IN_FORCE,
    spell=lambda step: f"{step.amount:+} range{whom(step)}",
    spell_formula=lambda step, size: signed_formula(step, size, "range"),
    describe=_describe_reach,
    legend=Legend(3, 1, 'the ranged weapons of the "target" shoot so many "hexes" further'),
    icon="range",
    figure="{:+}",
    is_valid=lambda step: step.amount != 0,
    is_signed=True,
    value=lambda step, _: _A_HEX_OF_RANGE * _for_owner(step),
)


def _describe_extra_hits(step: Step, place: Place) -> str:
    hits = counted(abs(step.amount), "extra hit" if step.amount > 0 else "fewer hit")
    when = (
        _when(place) if place is Place.WEAPON and step.on_self else f" per attack{how_long(place)}"
    )
    return f"{have(step)}land {hits}{when}"


EXTRA_HITS = Verb(
    name="extra_hits",
    parts=("hits", "target"),
    subject=Box.ATTACK,
    duration=Duration.IN_FORCE,
    spell=lambda step: f"{step.amount:+} hit{'s' * (abs(step.amount) != 1)}{whom(step)}",
    spell_formula=lambda step, size: signed_formula(step, size, "hits"),
    describe=_describe_extra_hits,
    tell=lambda s: f"lands {counted(abs(s.amount), 'hit')} {'more' if s.amount > 0 else 'fewer'}",
    legend=Legend(3, 2, 'each attack of the "target" lands so many "hits" more, after blocking'),
    icon="damage",
    figure="{:+}",
    is_valid=lambda step: step.amount != 0,
    is_signed=True,
    value=lambda step, now: _for_owner(step) * (now.striking if step.on_self else now.guarding),
)


def _describe_forced_reroll(step: Step, place: Place) -> str:
    dice = counted(step.amount, f"{step.box.title()} die", f"{step.box.title()} dice")
    when = _when(place) if step.box is Box.BLOCK else how_long(place)
    return f"make your opponent reroll {dice}{when}"


def _likelihood(box: Box, is_own: bool, situation: Situation) -> float:
    return situation.striking if (box is Box.ATTACK) == is_own else situation.guarding


FORCE_REROLL = Verb(
    name="force_reroll",
    is_forced=True,
    parts=("box", "dice"),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"reroll {step.amount} {step.box} other",
    counts_d6=True,
    describe=_describe_forced_reroll,
    legend=Legend(3, 3, 'the opponent rolls again so many of the highest "dice" of the "box"'),
    icon="reroll",
    figure="{}",
    offers=lambda n: [(Box.ATTACK, n), (Box.BLOCK, n)],
    is_valid=lambda step: step.box is not Box.MOVE and 0 < step.amount <= MAX_DICE,
    value=lambda step, now: _likelihood(step.box, False, now) * reroll_value(step.box, step.amount),
)


def _describe_count_as(step: Step, place: Place) -> str:
    whose = "your" if step.on_self else "your opponent's"
    when = _when(place) if step.box is Box.ATTACK and step.on_self else how_long(place)
    return f"count {whose} {step.box.title()} {step.lowest}s as {step.limit}s{when}"


def _count_as_value(step: Step, situation: Situation) -> float:
    pips = (step.limit - step.lowest) * (1 if step.on_self else -1)
    return _likelihood(step.box, step.on_self, situation) * _A_PIP * pips


COUNT_AS = Verb(
    name="count_as",
    parts=("box", "face", "limit", "target"),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"count {_whose(step)}{step.box} {step.lowest}s as {step.limit}s",
    describe=_describe_count_as,
    tell=lambda step: f"counts {step.box.title()} {step.lowest}s as {step.limit}s",
    legend=Legend(
        3, 4, 'in the "box" of the "target", each die with that "face" counts as "limit"'
    ),
    icon="energy",
    offers=lambda _: [(Box.ATTACK, 1, 6), (Box.BLOCK, 1, 6)],
    is_valid=lambda step: (
        step.box is not Box.MOVE and len({step.lowest, step.limit} & set(range(1, 7))) == 2
    ),
    merits=may_do_either,
    value=_count_as_value,
)

IGNORE = Verb(
    name="ignore",
    parts=("terrain",),
    duration=Duration.IN_FORCE,
    spell=lambda step: f"ignore {step.subject}",
    describe=lambda step, place: (
        f"ignore {'combat zones' if step.subject == COMBAT_ZONE else step.subject}{how_long(place)}"
    ),
    legend=Legend(3, 5, 'the "terrain" of that name, or the Combat Zone, has no effect'),
    icon="move",
    offers=lambda _: [(COMBAT_ZONE,)],
    is_judged=True,
    value=lambda step, situation: _FREE_PASSAGE * (situation.steps > 0),
)

BLOCKS_SHOTS = Verb(
    name="blocks_shots",
    duration=Duration.OF_THE_CARD,
    spell=lambda _: "blocks shots",
    describe=lambda step, _: "no shot can pass over it",
    legend=Legend(3, 6, "no shot passes over the hex"),
    icon="screen",
    places=Places({Place.HEX}),
    takes_guard=False,
)

COUNTER = Verb(
    name="counter",
    parts=("counter", "count", "limit"),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: f"{step.subject}: {step.amount}{f' of {step.limit}' * bool(step.limit)}",
    describe=lambda step, _: (
        f"starts with {in_counter(step) if step.amount else f'no {step.subject}'}"
        + f" (at most {step.limit})" * bool(step.limit)
    ),
    legend=Legend(3, 7, 'the card has a "counter", from "count" up to "limit" unless that is 0'),
    icon="tally",
    offers=lambda _: [],
    places=EVERYWHERE - {Place.HEX},
    is_valid=lambda step: 0 <= step.amount <= (step.limit or MAX_COUNTER) <= MAX_COUNTER,
    takes_guard=False,
    is_aside=True,
    merits=may_do_either,
)

TEXT = Verb(
    name="text",
    parts=("text",),
    duration=Duration.OF_THE_CARD,
    spell=lambda step: f"text: {step.subject}",
    describe=lambda step, _: step.subject,
    legend=Legend(3, 8, 'a "text" that is printed in place of the sentences for the effects'),
    icon="rule",
    offers=lambda _: [],
    is_valid=lambda step: bool(step.subject),
    takes_guard=False,
    is_aside=True,
    merits=lambda _: {},
)

MODIFIERS = (REACH, EXTRA_HITS, FORCE_REROLL, COUNT_AS, IGNORE, BLOCKS_SHOTS, COUNTER, TEXT)
