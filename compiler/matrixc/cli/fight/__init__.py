"""`matrixc fight`: the Fight Dice commands."""

import click

from matrixc.cli.group import LazyGroup

_SECTIONS = {"Duels": ("play", "simulate", "odds"), "Mathematics": ("hits", "solve")}


@click.group("fight", cls=LazyGroup, package=__name__, sections=_SECTIONS)
def command() -> None:
    """Play, simulate and solve Fight Dice.

    \b
    Example:
      matrixc fight play kage viking --players human,expert
    """
