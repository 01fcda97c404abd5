"""`matrixc fight`: the Fight Dice commands."""

import click

from matrixc.cli.group import LazyGroup

_SECTIONS = {
    "Duels": {
        "play": "Watch a duel, or fight one.",
        "simulate": "Play many matches and give the win rates.",
        "odds": "Are these duelists fair, and what is each card worth?",
    },
    "Mathematics": {
        "hits": "The exact chance of each number of hits.",
        "solve": "Best play for two fighters in contact, as a crib table.",
    },
}


@click.group("fight", cls=LazyGroup, package=__name__, sections=_SECTIONS)
def command() -> None:
    """Play, simulate and solve Fight Dice.

    \b
    Example:
      matrixc fight play kage viking --players human,expert
    """
