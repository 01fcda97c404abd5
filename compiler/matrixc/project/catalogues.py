"""Choosing among the compiled cards of several files, and putting them together."""

from collections.abc import Callable
from dataclasses import fields

from matrixc.fight.tables import Catalogue


def sifted(catalogue: Catalogue, keep: Callable[[str, str], bool]) -> Catalogue:
    """Return the tables for which `keep` is true, given the names of their shelf and their own."""
    shelves = {shelf.name: getattr(catalogue, shelf.name) for shelf in fields(Catalogue)}
    return Catalogue(
        *(
            {name: table for name, table in tables.items() if keep(shelf, name)}
            for shelf, tables in shelves.items()
        )
    )


def overlaid(*layers: Catalogue) -> Catalogue:
    """Merge catalogues. The first to hold a name gives its place, and the last its card."""
    return Catalogue(
        *(
            {name: card for layer in layers for name, card in getattr(layer, shelf.name).items()}
            for shelf in fields(Catalogue)
        )
    )
