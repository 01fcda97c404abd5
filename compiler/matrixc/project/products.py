"""Everything that a project builds, of both games."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from matrixc.matrix.emit.products import Roster
from matrixc.output.product import Product
from matrixc.project.load import Project


def products(project: Project, paper: str, linked: Collection[str]) -> list[Product]:
    """The files of every format. Pages link only to those of the `linked` formats."""
    roster = Roster(list(project.characters), paper, linked)
    found = roster.shared_products()
    for entry in project.entries:
        if entry.character:
            origin = Path(entry.document.source.path).name
            found += (replace(each, origin=origin) for each in roster.products_of(entry.character))
    return found
