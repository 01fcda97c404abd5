"""Duelists and decks that the rules do not allow."""

from collections.abc import Iterator

from matrixc.core.diagnostics import Check, Diagnostic, Label, Severity
from matrixc.core.prose import counted, shortened
from matrixc.fight import tables
from matrixc.fight.checks.effects import check_bonus_total
from matrixc.fight.effects import Box
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import POINTS, Copies, Definition, Kind, Name, Role, StatName

OVER_BUDGET = Check(
    "over-budget",
    Severity.ERROR,
    finds="A duelist whose weapons or equipment cost more than the warrior's points.",
    why="The two pools are separate: spare equipment points do not buy weapons.",
    bad="WARRIOR Page\n  energy 12\n  weapon points 1\n\nDUELIST Pip\n  is Page\n  carries Sai\n",
    good="WARRIOR Page\n  energy 12\n  weapon points 2\n\nDUELIST Pip\n  is Page\n  carries Sai\n",
)

DECK_SIZE = Check(
    "deck-size",
    Severity.ERROR,
    finds=f"A deck that does not have exactly {tables.DECK_SIZE} cards.",
    why="Every duelist shuffles the same number of cards.",
    bad="DECK Sprinter\n  30 Dash\n",
    good="DECK Sprinter\n  40 Dash\n",
)

_MOST_LABELS = 6


def check_deck(deck: Definition) -> Iterator[Diagnostic]:
    size = sum(copies.number for copies in deck.lines(Copies))
    if deck.is_whole and (short := tables.DECK_SIZE - size):
        yield DECK_SIZE.at(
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
    if all(max(card.bonus_dice.values()) <= tables.MAX_BONUS_DICE for _, card in gear):
        yield from check_bonus_total(_most_bonus_dice([card for _, card in gear]), duelist.name)


def _most_bonus_dice(gear: list[Definition]) -> dict[Box, int]:
    totals = {box: sum(card.bonus_dice[box] for card in gear) for box in Box}
    # Only one weapon's attack dice count at a time.
    weapons = [card.bonus_dice[Box.ATTACK] for card in gear if card.kind is Kind.WEAPON]
    totals[Box.ATTACK] += max([0, *weapons]) - sum(weapons)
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
