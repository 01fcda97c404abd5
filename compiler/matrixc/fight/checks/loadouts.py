"""Checks for illegal decks and duelists, and for gear that nobody would carry."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.prose import counted, shortened
from matrixc.fight import effects as fx
from matrixc.fight import tables
from matrixc.fight.checks.effects import check_bonus_total
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import GEAR, POINTS, Copies, Definition, Kind, Name, Role, StatName

OVER_BUDGET = Check(
    "over-budget",
    Severity.ERROR,
    finds="A duelist whose weapons or equipment cost more than the warrior's points.",
    why="The two pools are separate: spare equipment points do not buy weapons.",
    bad="WARRIOR Page\n  energy 12\n  weapon points 1\n\nDUELIST Pip\n  is Page\n  carries Sai\n",
    good="WARRIOR Page\n  energy 12\n  weapon points 2\n\nDUELIST Pip\n  is Page\n  carries Sai\n",
)

_SPRINTS = "DUELIST Pip\n  is Knight\n  plays Sprinter\n"

DECK_SIZE = Check(
    "deck-size",
    Severity.ERROR,
    finds=f"A deck that a duelist plays, and that does not have exactly {tables.DECK_SIZE} cards.",
    why="Every duelist shuffles the same number of cards.",
    bad=f"DECK Sprinter\n  30 Dash\n\n{_SPRINTS}",
    good=f"DECK Sprinter\n  40 Dash\n\n{_SPRINTS}",
)

UNFINISHED_DECK = Check(
    "unfinished-deck",
    Severity.WARNING,
    finds=f"A deck, or a column of quantities, that does not come to {tables.DECK_SIZE} cards.",
    why="It is printed as it is, but no duelist can play it.",
    bad="DECK Sprinter\n  30 Dash\n",
    good="DECK Sprinter\n  40 Dash\n",
)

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


_MOST_LABELS = 6
_MOST_PRINTED = 200


# Comparing every pair of thousands of cards would stall on a warning.
_MOST_RIVALS = 200

Merits = Counter[object]


def check_deck(deck: Definition, scope: Scope) -> Iterator[Diagnostic]:
    size = sum(copies.number for copies in deck.lines(Copies))
    if deck.is_whole and (short := tables.DECK_SIZE - size):
        is_printed = 0 < size <= _MOST_PRINTED and deck not in scope.played_decks
        yield (UNFINISHED_DECK if is_printed else DECK_SIZE).at(
            deck.name.span,
            f"{shortened(deck.name.text)} has {counted(size, 'card')}, not {tables.DECK_SIZE}",
            hint=f"{'add' if short > 0 else 'take out'} {counted(abs(short), 'card')}",
        )


def check_loadout(duelist: Definition, scope: Scope) -> Iterator[Diagnostic]:
    gear = [(use.name, card) for use in duelist.used(Role.CARRIES) if (card := scope.resolve(use))]
    warrior = next(map(scope.resolve, duelist.used(Role.IS)), None)
    if warrior and warrior.is_whole:
        for kind in POINTS:
            carried = [(name, card) for name, card in gear if card.kind is kind]
            yield from _check_budget(duelist, warrior, kind, carried)
    # A card that is past the limit by itself has its own error.
    cards = [*filter(None, [warrior]), *(card for _, card in gear)]
    if all(max(card.bonus_dice.values()) <= tables.MAX_BONUS_DICE for card in cards):
        yield from check_bonus_total(_most_bonus_dice(cards), duelist.name)


def _most_bonus_dice(gear: list[Definition]) -> dict[fx.Box, int]:
    """Return the most dice that `gear` can add to each action at once."""
    totals = {box: sum(card.bonus_dice[box] for card in gear) for box in fx.Box}
    # Only one weapon's attack dice count at a time.
    weapons = [card.bonus_dice[fx.Box.ATTACK] for card in gear if card.kind is Kind.WEAPON]
    totals[fx.Box.ATTACK] += max([0, *weapons]) - sum(weapons)
    return totals


def _check_budget(
    duelist: Definition, warrior: Definition, kind: Kind, carried: list[tuple[Name, Definition]]
) -> Iterator[Diagnostic]:
    costs = [(name, card.number(StatName.COSTS)) for name, card in carried]
    spent, points = sum(cost for _, cost in costs), warrior.number(POINTS[kind])
    if spent <= points:
        return
    *others, (last, last_cost) = costs
    related = [Label(name.span, f"costs {cost:,}") for name, cost in others[-_MOST_LABELS:]]
    who, unit = shortened(warrior.name.text), f"{kind} point"
    yield OVER_BUDGET.at(
        last.span,
        f"{shortened(duelist.name.text)} spends {counted(spent, unit)}, and {who} has {points:,}",
        hint=f"leave out {counted(spent - points, 'point')} of gear, "
        f"or give {who} `{POINTS[kind]} {spent}`",
        label=f"costs {last_cost:,}",
        related=related,
    )


def check_gear(
    sound: Iterable[Definition], scope: Scope
) -> Iterator[tuple[Definition, Diagnostic]]:
    """Yield warnings about the gear in `sound`, the author's definitions without errors."""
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
    """Count each way in which a card can be good, so that more is always better for its owner."""
    merits: Merits = Counter()
    for effect in effects:
        step = effect.step
        if not effect.is_simple:  # It compares only with the very same line.
            merits.update({(effect, "helps"): 1, (effect, "harms"): -1})
            continue
        for way, amount in step.verb.merits(step).items():
            merits[effect.guard, effect.moment, step.verb, step.subject, step.who, way] += amount
    return merits
