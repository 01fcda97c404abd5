"""What a reader leaves out of a file's lines."""

from collections import Counter
from dataclasses import replace

from matrixc.core.document import Aside, Document
from matrixc.core.prose import counted

STRUCK = "struck out"
HIDDEN = "hidden"
DECORATION = "line of page decoration"


class Skipped:
    """A count of each kind of thing that was left out, and all the words that these things had."""

    def __init__(self) -> None:
        self.asides: list[Aside] = []
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def add(self, noun: str, words: str = "", *, line: int = 0, count: int = 1) -> None:
        self._counts[noun] += count
        self._first_lines.setdefault(noun, line)
        self.keep(Aside(noun, words, line, is_title=noun in ("page header", DECORATION)))

    def keep(self, aside: Aside) -> None:
        """Keep words without counting them, as nobody expects them on a sheet."""
        self.asides += [aside] if aside.text.strip() else []

    def clear(self) -> None:
        self._counts.clear()
        self.asides.clear()

    def add_unseen(self, text: str, how: str, *, line: int = 0) -> None:
        self.add("hidden phrase" if HIDDEN in how else "struck-out phrase", line=line)
        self.keep(Aside(how, text, line, is_unseen=True))

    def told_in(self, document: Document) -> Document:
        """Add the words to a document, and notes such as `2 pictures (from line 7)`."""
        notes = tuple(self._note(noun, count) for noun, count in self._counts.items() if count)
        return replace(document, notes=notes, asides=self.asides)

    def _note(self, noun: str, count: int) -> str:
        head, of, rest = noun.partition(" of ")
        words, line = counted(count, noun, f"{head}s{of}{rest}"), self._first_lines[noun]
        return f"{words} ({'from ' * (count > 1)}line {line})" if line else words
