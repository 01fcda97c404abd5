"""The waits of an author with a roster of ordinary fighters: the first, and those after it."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import sheets
from benchmarks.harness import MATRIXC, Comparison, agree, process

SIZES = 4, 10, 30
# Among fewer, starting up is over a fifth of the first build.
_FEWEST_FOR_TARGET = 10


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        process([*MATRIXC, "lint", "sheets"])  # The first run of all works out the grammars.
        rows = [row for count in SIZES for row in _roster(count, Path(folder, str(count)))]
        large = _write(sheets.ordinary(2, large=True), Path(folder, "large"))
        pair = process([*MATRIXC, "odds", large])
    return [*rows, Comparison("`matrixc odds`, two large fighters", pair.seconds)]


def _write(fighters: list[str], folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(fighters):
        (folder / f"{number}.sheet").write_text(text, encoding="utf-8")
    return folder


def _roster(count: int, folder: Path) -> Iterator[Comparison]:
    roster = _write(sheets.ordinary(count), folder / "sheets")
    odds, build = [*MATRIXC, "odds", roster], [*MATRIXC, "build", roster, "-o", folder / "out"]
    ranked, built = process(odds), process(build)
    again, check = process(build, warm=True), process([*build, "--check"], warm=True)
    agree("nothing is rebuilt", ["all up to date" in again.output], [True])
    agree("kept odds", [process(odds, warm=True).output == ranked.output], [True])
    _write(sheets.ordinary(1, seed=1), roster)
    edited = process(odds, warm=True)
    agree("new odds after an edit", [edited.output != ranked.output], [True])
    first, target = ("The first", built.seconds), 5 if count >= _FEWEST_FOR_TARGET else None
    yield Comparison(f"`matrixc odds`, {count} fighters", ranked.seconds)
    yield Comparison("Again, after one sheet changes", edited.seconds, "The first", ranked.seconds)
    yield Comparison(f"`matrixc build`, {count} fighters", built.seconds)
    yield Comparison("Again, with nothing changed", again.seconds, *first, faster=target)
    yield Comparison("With `--check`", check.seconds, *first, faster=target)
