"""Finding the character that a `same as` names, in whichever file it is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from matrixc.core.errors import UsageError
from matrixc.core.names import match_name, name_key, unknown_name
from matrixc.matrix.compile import Entry
from matrixc.matrix.syntax import CharacterSyntax
from matrixc.project.project import by_name

Group = Callable[[], Iterable[Entry]]


class Lenders:
    """Looks in each group of characters in turn, and reads a group only when it comes to it."""

    def __init__(self, *groups: Group) -> None:
        self._groups = groups
        self._read: list[dict[str, Entry]] = []
        self._missing: dict[str, UsageError] = {}

    def __call__(self, name: str) -> CharacterSyntax:
        """Return the character with this name, or the only one whose name it begins."""
        if name in self._missing:  # Suggesting a name is slow, and many may borrow from one.
            raise self._missing[name].with_traceback(None)
        for group in self._each_group():
            if found := group.get(name_key(name)):
                return found.syntax
        names = [[each.name for each in reversed(group.values())] for group in self._read]
        if whole := match_name(name, names[0], "character", *names[1:]):
            return self(whole)
        self._missing[name] = unknown_name(name, chain(*names), "character")
        raise self._missing[name]

    def _each_group(self) -> Iterator[dict[str, Entry]]:
        for at, group in enumerate(self._groups):
            if at == len(self._read):
                self._read.append(by_name(group()))
            yield self._read[at]


def lenders_of(entry: Entry) -> Iterator[CharacterSyntax]:
    """Yield everyone whose sets a valid character borrows, directly or through another."""
    for move_set in entry.syntax.sets:
        loan = move_set.loan
        while loan:
            lender = entry.find(loan.lender.text)
            yield lender
            loan = next((each.loan for each in lender.sets if each.name == loan.lent), None)
