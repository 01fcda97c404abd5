"""Loading, checking and playing Matrix characters from Python."""

import os
from collections.abc import Iterable

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.errors import UsageError
from matrixc.matrix.play import MAX_ROLLS, Match, run, scripted, seeded
from matrixc.matrix.tables import Character, Mode


def load(who: str | os.PathLike[str], *, sheets: str | os.PathLike[str] | None = None) -> Character:
    """The character in a file, or the one of that name.

    A name is looked up in `sheets`, else in ./sheets, and then among the bundled characters.
    Raises `UsageError` if there is no such character, and `SourceError` if its sheet has errors.
    """
    from matrixc.project.lookup.characters import Lookup

    return Lookup(sheets).character(os.fspath(who))


def loads(text: str) -> Character:
    """The one character in the text of a sheet. No file is read.

    Raises `UsageError` if the text holds several, and `SourceError` if it has errors.
    """
    from matrixc.project.lookup.characters import character_in_text

    if not isinstance(text, str):
        raise UsageError(f"`loads` takes text, not {type(text).__name__}", "for a file, use `load`")
    return character_in_text(text)


def load_all(*paths: str | os.PathLike[str]) -> list[Character]:
    """Every character in these files and folders. Raises `SourceError` if any has errors."""
    from matrixc.project.load import load_project

    project = load_project(paths)
    project.require_clean()
    return project.characters


def lint(*paths: str | os.PathLike[str]) -> list[Diagnostic]:
    """Every fault in these sheets, card files and folders, in reading order."""
    from matrixc.project.load import load_project

    return load_project(paths).diagnostics


def play(
    first: Character,
    second: Character,
    *,
    mode: Mode | str = Mode.ENEMY,
    seed: int | None = None,
    rolls: Iterable[int] | None = None,
    max_rolls: int = MAX_ROLLS,
) -> Match:
    """Play a match, with `rolls` if they are given and otherwise with dice thrown from `seed`.

    The match has no winner if `rolls` runs out, or `max_rolls` are made, before it ends.
    """
    if rolls is not None and seed is not None:
        raise UsageError("give `seed` or `rolls`, not both")
    match = Match(first, second, Mode.named(mode))
    for _ in run(match, seeded(seed) if rolls is None else scripted(rolls), max_rolls):
        pass
    return match
