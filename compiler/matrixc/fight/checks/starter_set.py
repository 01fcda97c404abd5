"""Checks for cards that replace those of the starter set, and so spoil one of its duelists."""

from collections.abc import Collection, Iterator

from matrixc.core.diagnostics import Check, Diagnostic, Severity
from matrixc.core.prose import shortened
from matrixc.fight.checks.loadouts import check_loadout
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import Definition, Kind

BREAKS_STARTER = Check(
    "breaks-starter",
    Severity.WARNING,
    finds="A card that replaces one of the starter set, so that a starter duelist cannot fight.",
    why="The starter duelists use your card in place of its namesake. "
    "One who can no longer carry their gear is left out of every list and tournament.",
    bad="WEAPON Sai\n  costs 4\n  +3 attack\n",
    good="WEAPON Heavy Sai\n  costs 4\n  +3 attack\n",
)


def check_starter_duelists(
    sound: Collection[Definition], scope: Scope
) -> Iterator[tuple[Definition, Diagnostic]]:
    """Yield warnings about those of `sound`, the author's definitions without errors."""
    own = set(scope.own)
    for duelist in scope.visible(Kind.DUELIST):
        if duelist in own or not (faults := _faults(duelist, scope)):
            continue
        for card in dict.fromkeys(map(scope.resolve, duelist.references)):
            # A card is to blame only if the starter set's own would make a difference.
            if card and card in sound and _faults(duelist, _without(card, scope)) != faults:
                yield card, _breaks(card, duelist, faults[0])


def _faults(duelist: Definition, scope: Scope) -> list[str]:
    found = check_loadout(duelist, scope)
    return [fault.message for fault in found if fault.severity is Severity.ERROR]


def _without(card: Definition, scope: Scope) -> Scope:
    files = [
        file._replace(definitions=[other for other in file.definitions if other is not card])
        for file in scope.files
    ]
    return Scope(files, lambda: scope.all_files[len(files) :])


def _breaks(card: Definition, duelist: Definition, fault: str) -> Diagnostic:
    name, who = shortened(card.name.text), duelist.name.text
    return BREAKS_STARTER.at(
        card.name.span,
        f"your {name} replaces the starter set's, so its duelist {who} can no longer fight",
        label=fault,
        hint=f"give your card another name, or write a `DUELIST {who}` of your own",
    )
