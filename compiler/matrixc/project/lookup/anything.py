"""Paths and names of either game, as `show` takes them."""

from collections.abc import Sequence

from matrixc.core.errors import UsageError
from matrixc.fight.tables import Catalogue
from matrixc.project.catalogues import merged
from matrixc.project.lookup.characters import CharacterLookup, is_name, load_paths_and_names
from matrixc.project.lookup.duelists import CardLookup
from matrixc.project.project import Project


def load_anything(given: Sequence[str]) -> tuple[Project, Catalogue | None]:
    """Return the project of the paths and the characters, and the cards that are in it or named.

    A card's whole name wins over the beginning of a character's.
    """
    characters, cards = CharacterLookup(), CardLookup()
    named: list[Catalogue] = []
    rest = []
    for who in given:
        found = cards.called(who) if is_name(who) else None
        if found:
            named.append(found)
        if not found or characters.has_name(who):
            rest.append(who)
    try:
        project, _ = load_paths_and_names(rest)
    except UsageError as error:
        guesses = (cards.nearest_name(who) for who in rest if is_name(who))
        if guess := next(filter(None, guesses), None):
            raise UsageError(error.message, f"{error.hint}\nthere is a card `{guess}`") from None
        raise
    layers = [project.cards.own, *named] if project.cards else named
    return project, merged(*layers) if layers else None
