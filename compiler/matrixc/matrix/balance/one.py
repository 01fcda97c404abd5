"""Balances one character, as a roster of one, and offers a few ways to do it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from matrixc.core.errors import UsageError
from matrixc.core.game import Game
from matrixc.core.progress import Progress
from matrixc.matrix.balance.fixed import BorrowedRow, rows_borrowed_by
from matrixc.matrix.balance.roster import Roster, Terms
from matrixc.matrix.compile import Entry
from matrixc.matrix.odds.matchups import require_opponents
from matrixc.matrix.odds.results import Balance, RosterBalance, Suggestion
from matrixc.matrix.tables import Character, Mode
from matrixc.readers.read import read_text

_MOST_SUGGESTIONS = 3
_EFFORT_FOR_ANOTHER = 1_500_000


@dataclass(frozen=True)
class Problem:
    """A character without errors, with all that the search must know about the other files."""

    entry: Entry
    mode: Mode
    game: Game
    opponents: tuple[Character, ...]
    other_opponents: tuple[Character, ...] = ()
    """Those in the other kind of match, which is measured but not aimed at."""
    borrowed: tuple[BorrowedRow, ...] = ()

    @cached_property
    def roster(self) -> Roster:
        assert self.entry.character is not None
        require_opponents(self.entry.character, self.opponents)
        borrowed = [*self.borrowed, *rows_borrowed_by(self.other_opponents)]
        return Roster([self.entry], self.opponents, [self.mode], self.game, borrowed)

    def solve(self, terms: Terms, progress: Progress | None = None) -> Balance:
        """Return the best suggestion and, where they come quickly, more with other edits."""
        found = [first := self.roster.balance(terms, progress)]
        while first.reached and first.files and len(found) < _MOST_SUGGESTIONS:
            if self.roster.measurer.effort > _EFFORT_FOR_ANOTHER:
                break
            refused = {(self.entry.name, str(each)) for each in found[-1].characters[0].edits}
            terms = replace(terms, refused=terms.refused | refused)
            another, most = self.roster.balance(terms, progress), len(first.characters[0].edits) + 1
            if not another.reached or len(another.characters[0].edits) > most:
                break
            found.append(another)
        (own,) = first.characters
        return Balance(
            own.before[self.mode],
            first.reached,
            tuple(self._suggestion(each) for each in found if each.files),
            self._in_other_mode(self.entry),
            own.target,
            own.left_alone,
            first.left_out,
            first.obstacles,
            first.worst,
            first.longest,
        )

    def _suggestion(self, found: RosterBalance) -> Suggestion:
        (own,), (file,) = found.characters, found.files
        sheet = self.entry.redraft(
            read_text(file.sheet, self.roster.drafts.rewriters[0].source.path)
        )
        other = self._in_other_mode(next(each for each in sheet.entries if each.name == own.name))
        return Suggestion(
            own.after[self.mode], own.edits, file.sheet, file.diff, other, found.worst
        )

    def _in_other_mode(self, entry: Entry) -> float | None:
        with suppress(UsageError):  # That kind of match cannot be played, or measured.
            roster = Roster([entry], self.other_opponents, [self.mode.other], self.game)
            return roster.strengths()[0][self.mode.other]
        return None
