"""Filtering and merging catalogues of compiled cards."""

from collections.abc import Callable
from dataclasses import fields

from matrixc.fight.tables import Catalogue


def filtered(catalogue: Catalogue, keep: Callable[[str, str], bool]) -> Catalogue:
    """Return the tables for which `keep` is true, given their kind's field name and their own."""
    kinds = {kind.name: getattr(catalogue, kind.name) for kind in fields(Catalogue)}
    return Catalogue(
        *(
            {name: table for name, table in tables.items() if keep(kind, name)}
            for kind, tables in kinds.items()
        )
    )


def merged(*layers: Catalogue) -> Catalogue:
    """Merge catalogues. The first to hold a name gives its place, and the last its card."""
    return Catalogue(
        *(
            {name: card for layer in layers for name, card in getattr(layer, kind.name).items()}
            for kind in fields(Catalogue)
        )
    )
