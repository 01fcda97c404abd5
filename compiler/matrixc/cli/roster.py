"""The characters that `odds` and `balance` are asked about, and those they are set against."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from matrixc.cli import console, figures
from matrixc.core.errors import UsageError
from matrixc.core.names import told_apart
from matrixc.core.prose import listed
from matrixc.matrix.tables import Character, Mode

if TYPE_CHECKING:
    from matrixc.matrix.compile import Entry
    from matrixc.project.lookup import Lookup

against = click.option(
    "--against",
    metavar="PATH",
    multiple=True,
    help="Opponents: a folder, file or name; may be repeated. "
    "By default, ./sheets and the bundled characters.",
)


def chosen(given: Sequence[str], lookup: Lookup, mode: Mode) -> list[Character]:
    """Each once. One who cannot play `mode` is an error if singled out, and otherwise a note."""
    entries: dict[tuple[str, str], Entry] = {}
    for who in dict.fromkeys(given):
        is_path = _is_path(who)
        found = _in_path(who) if is_path else [lookup.entry(who)]
        if not is_path or (len(given) <= 2 and len(found) == 1 and not Path(who).is_dir()):
            _characters(found)[0].require(mode)
        for entry in found:
            entries.setdefault((os.path.realpath(entry.document.source.path), entry.name), entry)
    console.report(found for entry in entries.values() for found in entry.diagnostics)
    characters = _characters(entries.values())
    if not any(mode in each.modes for each in characters):
        raise UsageError(
            f"none of these characters has an `{mode.column}` column",
            f"use --{characters[0].modes[0]}, or add that column to each finish table",
        )
    return _told_apart(_able(characters, mode))


def opponents(
    characters: Sequence[Character], given: Sequence[str], lookup: Lookup, mode: Mode
) -> list[Character]:
    """The characters of `--against`, or else everyone that can be named, but for namesakes."""
    from matrixc.matrix.odds import matchups

    if not given:
        if broken := [entry.name for entry in lookup.own.entries if entry.character is None]:
            console.note(f"left out {listed(broken)}, for errors that `matrixc lint` will show")
        return matchups.opponents(characters, _able(lookup.roster(), mode), mode)
    named = chosen(given, lookup, mode)
    if found := matchups.opponents(characters, named, mode):
        return found
    # With nobody else named, another draft is the very opponent that was asked for.
    drafts = [each for each in named if each not in characters]
    return _told_apart([*characters, *drafts])[len(characters) :]


def _is_path(who: str) -> bool:
    from matrixc.project.lookup import is_path

    return is_path(who) or os.path.isdir(who) or "/" in who or os.sep in who  # noqa: PTH112


def _in_path(path: str) -> list[Entry]:
    from matrixc.project.find import CARDS, find_files
    from matrixc.project.load import load_files, load_project

    files = [file for file in find_files([path]).files if file.suffix != CARDS]
    project = load_files(figures.with_progress("Reading sheets", files, len(files)))
    project.require_clean()
    if not project.entries:
        if path != "-":
            load_project([path]).require_clean()
        raise UsageError(f"{path} holds cards, not characters", "see `matrixc fight odds --help`")
    for note in project.notes:
        console.note(note)
    return project.entries


def _characters(entries: Iterable[Entry]) -> list[Character]:
    return [entry.character for entry in entries if entry.character]


def _able(characters: list[Character], mode: Mode) -> list[Character]:
    if unable := [each.name for each in characters if mode not in each.modes]:
        have = "has" if len(unable) == 1 else "have"
        console.note(f"left out {listed(unable)}, who {have} no `{mode.column}` column")
    return [each for each in characters if mode in each.modes]


def _told_apart(characters: list[Character]) -> list[Character]:
    names = told_apart(each.name for each in characters)
    return [replace(each, name=name) for each, name in zip(characters, names, strict=True)]
