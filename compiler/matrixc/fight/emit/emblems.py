"""Sums up a card or a hex as an icon and a headline, from what it does best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from matrixc.core.dice import Dice
from matrixc.fight.arena import Terrain
from matrixc.fight.effects import Box, Condition, Effect, Place, Step, uses_verb
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.quantities import SPELLING
from matrixc.fight.verbs.standing import BLOCKED, BONUS, RANGE
from matrixc.fight.verbs.values import Health, Situation

_FIT = Health(8, 4, pushed=(0,), pulled=(1,))
_AILING = _FIT._replace(conditions=tuple(Condition))
_FIGHTS = ((0.75, Situation(_FIT, _FIT, steps=4)), (0.25, Situation(_AILING, _FIT, steps=4)))
"""Ordinary fights, each with its chance, in which every verb has its use."""
_EACH_PROVISO = 0.6
_TURNS_THAT_COUNT = 3
_LONGEST_FIGURE = 4
_CAPTIONS = {
    "reach": "range",
    "extra_hits": "hits",
    "force_reroll": "enemy reroll",
    "count_as": "change dice",
    "shed": "discard",
    "win_set": "go first",
}
"""For the verbs whose names are not a player's words."""


@dataclass(frozen=True, slots=True)
class Emblem:
    icon: str
    figure: str = ""
    caption: str = ""
    proviso: str = ""
    """When it holds, unless that is always."""


def icon_of(effect: Effect) -> str:
    return _icon(effect.step)


def card_emblem(effects: Sequence[Effect], place: Place) -> Emblem | None:
    """Return the emblem of what gains a card's owner the most, or None if nothing does."""
    gains: dict[tuple[str, str], list[tuple[Effect, Step]]] = {}
    for effect, step in _deeds(effects):
        if _worth(effect, step) > 0:
            gains.setdefault((_icon(step), _caption(step)), []).append((effect, step))

    def rank(lines: list[tuple[Effect, Step]]) -> tuple[bool, float]:
        # A counter is only a means to the card's other effects.
        return "counter" not in lines[0][1].verb.parts, sum(_worth(*line) for line in lines)

    if not gains:
        return None
    best = max(gains.values(), key=rank)
    effect, step = max(best, key=lambda line: (not _proviso(line[0]), _worth(*line)))
    is_shot = place is Place.WEAPON and step.verb is BONUS and step.box is Box.ATTACK
    emblem = _emblem(effect, step)
    if is_shot and step.on_self and uses_verb(effects, RANGE):
        return replace(emblem, icon="range", proviso=emblem.proviso or "ranged")
    return emblem


def ground_emblem(terrain: Terrain) -> Emblem:
    """Return the emblem of what matters most to a fighter there, for good or ill."""
    main = max(
        _deeds(terrain.effects),
        key=lambda line: (line[1].verb is BLOCKED, abs(_worth(*line)), not line[1].verb.is_aside),
        default=None,
    )
    if main is None:
        return Emblem("")
    emblem = _emblem(*main)
    # A hex has no room to say that its number depends on something.
    return replace(emblem, figure="") if main[0].tests else emblem


def _deeds(effects: Sequence[Effect]) -> list[tuple[Effect, Step]]:
    return [(effect, step) for effect in effects for step in effect.deeds]


def _worth(effect: Effect, step: Step) -> float:
    """Return the expert's estimate of a step in dice, by how often its line will happen."""
    verb = step.verb
    dice = sum(
        chance * (verb.value(step, fight) + verb.impact(step, fight.me, fight.other).total)
        for chance, fight in _FIGHTS
    )
    if step.is_turned and not verb.shoves:
        dice = -dice
    stay = effect.then or effect.lasts
    turns = min(_TURNS_THAT_COUNT, stay.last - stay.first + 1) if stay else 1
    provisos = (effect.tests or effect.otherwise, effect.moment, effect.prices)
    return dice * turns * _EACH_PROVISO ** sum(map(bool, provisos))


def _emblem(effect: Effect, step: Step) -> Emblem:
    return Emblem(_icon(step), _figure(step), _caption(step), _proviso(effect))


def _icon(step: Step) -> str:
    return step.verb.icon.format(step.subject)


def _figure(step: Step) -> str:
    figure = step.verb.figure.format(step.amount)
    if isinstance(step.formula, Dice):
        figure = figure.replace(str(abs(step.amount)), SPELLING.amount(step.formula))
    elif step.formula is not None:
        return ""
    return figure.replace("-", "−") if len(figure) <= _LONGEST_FIGURE else ""


def _caption(step: Step) -> str:
    verb = step.verb
    if step.is_turned and verb.shoves:
        return "leap" if verb.shoves > 0 else "rush"
    if "terrain" in verb.parts:
        return abridged(f"{verb.name} {step.subject}", 10)
    if "condition" in verb.parts and "target" not in verb.parts:
        return str(step)
    word = _icon(step) if "{}" in verb.icon else _CAPTIONS.get(verb.name, verb.name)
    is_either = verb.is_signed or "cards" in verb.parts or "face" in verb.parts
    return f"enemy {word}" if is_either and step.who is not verb.who else word


def _proviso(effect: Effect) -> str:
    if effect.tests or effect.otherwise:
        return "sometimes"
    if effect.prices:
        return "at a price"
    return str(effect.moment or effect.then or effect.lasts or "")
