"""What a reader leaves out of a file."""

from collections import Counter

from matrixc.core.document import Unseen
from matrixc.core.prose import counted

STRUCK = "struck out"
HIDDEN = "hidden"


class Skipped:
    """A count of each kind of thing that was left out, and the struck or hidden text itself."""

    def __init__(self) -> None:
        self.unseen: list[Unseen] = []
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def add(self, noun: str, count: int = 1, *, line: int | None = None) -> None:
        self._counts[noun] += count
        if line is not None:
            self._first_lines.setdefault(noun, line)

    def clear(self) -> None:
        self._counts.clear()

    def add_unseen(self, text: str, how: str, *, line: int | None = None) -> None:
        self.add("hidden phrase" if HIDDEN in how else "struck-out phrase", line=line)
        self.unseen.append(Unseen(text, how))

    def notes(self) -> tuple[str, ...]:
        """Put the counts into words, such as `2 pictures (from line 7)`."""
        return tuple(self._note(noun, count) for noun, count in self._counts.items() if count)

    def _note(self, noun: str, count: int) -> str:
        head, of, rest = noun.partition(" of ")
        words = counted(count, noun, f"{head}s{of}{rest}")
        if noun not in self._first_lines:
            return words
        return f"{words} ({'from ' * (count > 1)}line {self._first_lines[noun]})"
