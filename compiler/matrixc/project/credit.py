"""Which of the tables in a game are the bundled ones, whose author a printed page must name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matrixc.matrix.compile import Entry
from matrixc.matrix.tables import Character
from matrixc.project.cast import rivals, with_bundled
from matrixc.project.lenders import lenders_of


class Credit(NamedTuple):
    unchanged: list[str]
    """The characters that are bundled ones, or copies of them."""
    lenders: dict[str, list[str]]
    """For each character, the bundled ones whose sets it borrows."""


def credit(entries: Iterable[Entry], printed: Sequence[Character]) -> Credit:
    bundled = with_bundled()
    unchanged = [character.name for character in printed if character in bundled]
    credited = {each.name for each in rivals(printed, bundled)}.union(unchanged)
    lenders = {
        entry.name: [each.name.text for each in lenders_of(entry) if each.name.text in credited]
        for entry in entries
        if entry.character
    }
    return Credit(unchanged, lenders)
