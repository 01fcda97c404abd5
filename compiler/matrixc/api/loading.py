"""The public functions that read and check sheets and cards."""

import os

from matrixc.core.diagnostics import Diagnostic, has_errors
from matrixc.core.errors import SourceError, UsageError
from matrixc.core.prose import listed
from matrixc.fight.tables import Catalogue
from matrixc.matrix.tables import Character
from matrixc.project.find import CARDS, find_files
from matrixc.project.load import card_files, load_project, require_something
from matrixc.project.load import load_cards as compile_cards
from matrixc.project.lookup.characters import CharacterLookup, character_in_text, with_path

__all__ = ["lint", "load", "load_all", "load_cards", "loads"]


def load(who: str | os.PathLike[str], *, sheets: str | os.PathLike[str] | None = None) -> Character:
    """Return the character in a file, or the one of that name.

    A name is looked up in `sheets`, else in ./sheets, and then among the bundled characters.
    Raises `UsageError` if there is no such character, and `SourceError` if its sheet has errors.
    """
    return with_path(CharacterLookup(sheets).entry(os.fspath(who)))


def loads(text: str) -> Character:
    """Return the one character in the text of a sheet. No file is read. For example:

        NOVA
        SET A
        2-10   Jab       [other turn]
        11-12  Haymaker  YOU WIN

    Raises `UsageError` if the text holds several, and `SourceError` if it has errors.
    """
    if not isinstance(text, str):
        raise UsageError(f"`loads` takes text, not {type(text).__name__}", "for a file, use `load`")
    return character_in_text(text)


def load_all(*paths: str | os.PathLike[str]) -> list[Character]:
    """Return every character in these files and folders, or raise `SourceError` for errors."""
    project = load_project(paths)
    require_something(project)
    return list(map(with_path, project.entries))


def lint(*paths: str | os.PathLike[str]) -> list[Diagnostic]:
    """Return every fault in these sheets, card files and folders, in reading order."""
    return load_project(paths).diagnostics


def load_cards(*paths: str | os.PathLike[str]) -> Catalogue:
    """Return the cards in these files and folders, on top of the starter set.

    Raises `SourceError` if any of them has errors.
    """
    files = card_files(find_files(paths).files)
    if paths and not files:
        raise UsageError(f"there is no {CARDS} file or table of cards in {listed(paths, 'or')}")
    compiled = compile_cards(files)
    if has_errors(compiled.diagnostics):
        raise SourceError("the cards have errors", compiled.diagnostics)
    return compiled.catalogue
