"""What a reader leaves out of a file, and reading it again with struck or hidden text kept."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import combinations

from matrixc.core.checks import HIDDEN_TEXT
from matrixc.core.diagnostics import Diagnostic
from matrixc.core.document import Document, Unseen
from matrixc.core.prose import counted, listed, shortened
from matrixc.core.source import Span

STRUCK = "struck out"
HIDDEN = "hidden"
SET_ASIDE = "set aside"


class Skipped:
    """A record of what one reading leaves out. It keeps the text that is unseen in `kept` ways."""

    def __init__(self, kept: Collection[str] = ()) -> None:
        self.unseen: list[Unseen] = []
        self.kept = kept
        self.ways: set[str] = set()
        """The ways in which text was left out that another reading could keep."""
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def add(self, noun: str, count: int = 1, *, line: int | None = None) -> None:
        self._counts[noun] += count
        if line is not None:
            self._first_lines.setdefault(noun, line)

    def clear(self) -> None:
        self._counts.clear()

    def keeps(self, unseen: Unseen, *, line: int | None = None) -> bool:
        """Return whether to read text that is struck out or hidden. If not, record it."""
        if unseen.how in self.kept:
            return True
        self.add("hidden phrase" if HIDDEN in unseen.how else "struck-out phrase", line=line)
        self.unseen.append(unseen)
        self.ways.add(unseen.how)
        return False

    def sets_aside(self) -> bool:
        """Return whether to set aside what only looks like notes, which a sheet may yet need."""
        self.ways.add(SET_ASIDE)
        return SET_ASIDE not in self.kept

    def notes(self) -> tuple[str, ...]:
        """Put the counts into words, such as `2 pictures (from line 7)`."""
        return tuple(self._note(noun, count) for noun, count in self._counts.items() if count)

    def _note(self, noun: str, count: int) -> str:
        head, of, rest = noun.partition(" of ")
        words = counted(count, noun, f"{head}s{of}{rest}")
        if noun not in self._first_lines:
            return words
        return f"{words} ({'from ' * (count > 1)}line {self._first_lines[noun]})"


def with_other_readings(read: Callable[[Skipped], Document]) -> Document:
    """Read a file as it looks, and again with each kind of left-out text kept, the fewest first."""
    skipped = Skipped()
    document = read(skipped)
    ways = sorted(skipped.ways)
    choices = (kept for size in range(len(ways)) for kept in combinations(ways, size + 1))
    others = [read(Skipped(kept)) for kept in choices]
    return replace(document, unseen=skipped.unseen, other_readings=others)


def played_anyway(unseen: Iterable[Unseen], span: Span) -> Diagnostic:
    """Return the warning for a line's struck or hidden text, in a reading that keeps it."""
    texts, ways = zip(*unseen, strict=True)
    words = shortened(" ".join(" ".join(texts).split()))
    return HIDDEN_TEXT.at(
        span,
        f"`{words}` is played although it is {listed(dict.fromkeys(ways), 'or')}",
        label="the sheet has errors without it",
        hint="to keep it, make it ordinary text; to drop it, delete it and fill the gap",
    )
