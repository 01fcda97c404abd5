"""Everything that a project builds, of both games."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from matrixc.matrix.emit.products import Link, Roster
from matrixc.output.product import Product
from matrixc.project.load import Project


def products(project: Project, paper: str, linked: Collection[str]) -> list[Product]:
    """The files of every format. Pages link only to those of the `linked` formats."""
    roster = Roster(project.characters, paper, linked)
    fight_dice = _fight_dice(project, paper, linked)
    elsewhere = [Link("Fight Dice", "fight-dice/index.html")] if fight_dice else []
    found = roster.shared_products(elsewhere)
    for entry in project.entries:
        if entry.character:
            origin = Path(entry.document.source.path).name
            found += (replace(each, origin=origin) for each in roster.products_of(entry.character))
    return found + fight_dice


def _fight_dice(project: Project, paper: str, linked: Collection[str]) -> list[Product]:
    if project.cards is None:
        return []
    # A project of sheets alone need not wait for the other game to load.
    from matrixc.fight.emit.products import products

    return products(project.cards, paper, linked)
