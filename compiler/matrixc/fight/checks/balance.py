"""Gear that nobody would ever carry."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.prose import counted, shortened
from matrixc.fight import effects as fx
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import GEAR, POINTS, Definition, Kind, StatName

UNAFFORDABLE = Check(
    "unaffordable",
    Severity.WARNING,
    finds="A weapon or equipment that costs more than any warrior's points.",
    why="No duelist could carry it, with your warriors or with those of the starter set.",
    bad="WEAPON Cannon\n  costs 20\n  +6 attack\n",
    good="WEAPON Cannon\n  costs 3\n  +6 attack\n",
)

OUTCLASSED = Check(
    "outclassed",
    Severity.WARNING,
    finds="A weapon or equipment that is simply worse than one of yours with an equal cost.",
    why="Nobody has a reason to choose it.",
    bad="WEAPON Stick\n  costs 1\n  +1 attack\n\nWEAPON Club\n  costs 1\n  +2 attack\n",
    good="WEAPON Stick\n  costs 1\n  +1 attack\n\nWEAPON Club\n  costs 2\n  +2 attack\n",
)

# Comparing every pair of thousands of cards would stall on a warning.
_MOST_RIVALS = 200

Merits = Counter[object]


def check_gear(
    sound: Iterable[Definition], scope: Scope
) -> Iterator[tuple[Definition, Diagnostic]]:
    """`sound` are the author's definitions that have no errors."""
    gear = [card for card in sound if card.kind in GEAR]
    yield from _check_costs(gear, scope)
    shelves: dict[tuple[Kind, int], list[tuple[Definition, Merits]]] = {}
    for card in gear:
        shelf = shelves.setdefault((card.kind, card.number(StatName.COSTS)), [])
        if card.effects:
            shelf.append((card, _merits(card.effects)))
    for shelf in shelves.values():
        for card, merits in shelf:
            rivals = islice(shelf, _MOST_RIVALS)
            if better := next((rival for rival, theirs in rivals if theirs > merits), None):
                yield card, _outclassed(card, better)


def _check_costs(gear: list[Definition], scope: Scope) -> Iterator[tuple[Definition, Diagnostic]]:
    @cache
    def richest(kind: Kind, bundled: bool) -> float:
        warriors = scope.visible(Kind.WARRIOR) if bundled else scope.own
        points = (
            warrior.number(POINTS[kind]) if warrior.is_whole else float("inf")
            for warrior in warriors
            if warrior.kind is Kind.WARRIOR
        )
        return max(points, default=0)

    for card in gear:
        cost = card.number(StatName.COSTS)
        if cost > richest(card.kind, False) and cost > (most := richest(card.kind, True)):
            yield (
                card,
                UNAFFORDABLE.at(
                    card.name.span,
                    f"no warrior can afford {shortened(card.name.text)}, "
                    f"which costs {counted(cost, f'{card.kind} point')}",
                    hint=f"no warrior has more than {most:,}: lower the cost, or raise a pool",
                ),
            )


def _outclassed(card: Definition, better: Definition) -> Diagnostic:
    name, rival = shortened(card.name.text), shortened(better.name.text)
    return OUTCLASSED.at(
        card.name.span,
        f"{rival} does all that {name} does, and more, at the same cost",
        hint=f"make {name} cheaper, or give it something that {rival} lacks",
        related=[Label(better.name.span, "the better card")],
    )


def _merits(effects: Iterable[fx.Effect]) -> Merits:
    """Each way in which a card can be good, with more always better for its owner."""
    merits: Merits = Counter()
    for effect in effects:
        trigger = effect.trigger if isinstance(effect, fx.Triggered) else None
        for way, amount in _worth(effect.effect if isinstance(effect, fx.Triggered) else effect):
            merits[trigger, way] += amount
    return merits


def _worth(effect: fx.Effect) -> list[tuple[object, int]]:
    match effect:
        case fx.Bonus(box, dice, target):
            return [((box, target), dice if target is fx.Target.SELF else -dice)]
        case fx.Save(hits, lowest):
            return [((fx.Save, face), hits) for face in range(lowest, 7)]
        case fx.Range(amount) | fx.Heal(amount):
            return [(type(effect), amount)]
        case fx.Damage(dice, target):
            return [((fx.Damage, target), -dice if target is fx.Target.SELF else dice)]
        case fx.Inflict(_, fx.Target.SELF):
            return [(effect, -1)]
        case _:
            return [(effect, 1)]
