"""Changing an author's files: formatting, importing, starting a sheet and applying a suggestion."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import NamedTuple

from matrixc.core.checks import UNKNOWN_MARKUP
from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.core.files import (
    distinct_stems,
    file_stem,
    real_path,
    refuse_to_overwrite,
    remove_scratch_files,
    replace_together,
    write_whole,
)
from matrixc.core.prose import counted, listed, shortened
from matrixc.core.source import Source
from matrixc.core.text import printable
from matrixc.matrix.compile import Entry, Sheet, compile_sheet
from matrixc.matrix.format import format_character, format_sheet
from matrixc.matrix.new_sheet import renamed, standalone, starter
from matrixc.project.file import File
from matrixc.project.find import CARDS, SHEET, FoundFile, find_files, is_installed
from matrixc.project.load import bundled_characters, load_files
from matrixc.project.pictures import bring_picture
from matrixc.project.project import Project
from matrixc.project.settings import SETTINGS, load_settings, settings_in
from matrixc.readers import formats
from matrixc.readers.errors import UnreadableError
from matrixc.readers.read import STDIN, read_text
from matrixc.readers.text import LINE_END, decode, split_lines

_LONGEST_NAME = 200
_OTHER_FORMS = (*formats.MARKDOWN_SUFFIXES, *formats.DELIMITED_SUFFIXES)

# Formatting


class Formatted(NamedTuple):
    """A file's text before and after formatting."""

    old: str
    new: str
    content: bytes
    """The new text, in the file's own encoding and line ends."""
    notes: list[str]
    """What the new text leaves out."""


def files_to_format(paths: Sequence[str]) -> tuple[list[FoundFile], list[str]]:
    """Return the files to lay out, and a note for each that was meant as one but is misnamed."""
    found = find_files(paths).files
    files = [file for file in found if not file.is_loose]
    notes = [
        f"passed over {file.path}: {file.renaming(meant)}"
        for file in found
        if file.is_loose and (meant := file.meant_suffix)
    ]
    for file in files:
        if not file.is_stdin and file.suffix not in (SHEET, CARDS):
            is_cards = file.suffix not in _OTHER_FORMS and File.read(file).holds_cards
            meant = CARDS if is_cards else file.meant_suffix
            raise UsageError(
                f"{file.path} is not a .sheet or .cards file, so it is not rewritten",
                file.renaming(meant)
                if meant and not formats.is_document(str(file.path))
                else f"`matrixc import {file.path}` makes one from it",
            )
    if not files:
        raise MatrixcError(
            f"there are no .sheet or .cards files in {listed(paths, 'or')}",
            "\n".join(notes) or "`matrixc import` makes sheets from other files",
        )
    return files, notes


def format_file(file: File) -> Formatted:
    """Format a file without writing it. Raise `SourceError` if a line of it cannot be read."""
    found, source = file.found, file.document.source
    _require_text(found)
    new = formatted(file)
    if new is None:
        said = load_files([file]).diagnostics
        errors = [each for each in said if each.severity is Severity.ERROR]
        raise SourceError(f"{source.path} has errors", errors or said)
    notes = []
    # One of them might have been the first number of a row.
    if not file.holds_cards and (numbers := file.sheet.tree.page_numbers):
        places = listed(f"`{number.text}` on line {number.span.line}" for number in numbers)
        notes.append(f"left out as page numbers: {places}")
    if found.is_stdin:
        return Formatted(
            "\n".join(source.lines).removesuffix("\n") + "\n", new, new.encode(), notes
        )
    text, form = decode(found.path.read_bytes())
    old = "\n".join(split_lines(text)).removesuffix("\n") + "\n" * text.endswith(("\n", "\r"))
    return Formatted(old, new, form.encode_lines(new), notes)


def formatted(file: File) -> str | None:
    """Return a file's text in the canonical layout, or None for a form or a line that has none."""
    if formats.suffix(file.document.source.path) in _OTHER_FORMS:
        return None
    if file.holds_cards:
        from matrixc.fight.format import format_cards

        return format_cards(file.document)
    sheet, path = file.sheet, file.document.source.path
    # Leftover markup is read as text, so it survives; any other doubt may hide a loss.
    is_in_doubt = any(fault.code != UNKNOWN_MARKUP.code for fault in sheet.faults)
    if is_in_doubt or any(character.faults for character in sheet.tree.characters):
        return None
    text = format_sheet(sheet.tree)
    # The author's only copy is about to be replaced, so the new text is compiled and compared.
    if _meaning(compile_sheet(read_text(text, path), file.settings.game.modes)) != _meaning(sheet):
        raise MatrixcError(
            f"{path} was left as it is: laying it out would change how it is read",
            "give each character a name in capitals, with a `>` line under it",
        )
    return text


def _meaning(sheet: Sheet) -> list[object]:
    """Return each character's tables or, if it has errors, their codes."""

    def errors(entry: Entry) -> set[str]:
        return {found.code for found in entry.diagnostics if found.severity is Severity.ERROR}

    def loans(entry: Entry) -> set[object]:
        sets = entry.syntax.sets
        return {(each.name, each.loan.lender.text, each.loan.lent) for each in sets if each.loan}

    return [(entry.name, loans(entry), entry.character or errors(entry)) for entry in sheet.entries]


def _require_text(file: FoundFile) -> None:
    if file.is_stdin or not file.path.is_file():
        return
    with file.path.open("rb") as opened:
        head = opened.read(formats.HEAD_BYTES)
    if formats.is_pdf(head) or formats.is_office(head):
        hint = f"`matrixc import {file.path}` makes a sheet from it"
        raise MatrixcError(f"{file.path} is a document, not a text file", hint)


# Importing, and new sheets


class Written(NamedTuple):
    path: Path
    name: str
    sets: int
    rows: int
    has_errors: bool


class Imported(NamedTuple):
    """The sheets that were written from one file."""

    path: str
    written: list[Written]
    passed_over: list[str]


class ImportedCards(NamedTuple):
    path: str
    written: Path
    definitions: int


def import_sheets(
    project: Project, folder: Path, *, force: bool
) -> tuple[list[Imported], list[Diagnostic]]:
    """Write a sheet for each character, with or without mistakes.

    Where they can, the diagnostics point into the new sheets, which are the ones to mend.
    """
    stems = distinct_stems(entry.name for entry in project.entries)
    paths = {e: folder / f"{stem}{SHEET}" for e, stem in zip(project.entries, stems, strict=True)}
    if not force:
        refuse_to_overwrite([*paths.values(), *card_paths(project, folder).values()])
    owned = {id(found) for entry in project.entries for found in entry.diagnostics}
    diagnostics = [found for found in project.diagnostics if id(found) not in owned]
    imported = []
    for sheet in project.sheets:
        written = []
        for entry in filter(paths.__contains__, sheet.entries):
            diagnostics += _write_sheet(project, sheet, entry, paths[entry])
            sets = entry.syntax.sets
            rows = sum(len(list(move_set.rows)) for move_set in sets)
            written.append(Written(paths[entry], entry.name, len(sets), rows, not entry.character))
        if written:
            imported.append(Imported(sheet.document.source.path, written, [*_passed_over(sheet)]))
    return imported, diagnostics


def card_paths(project: Project, folder: Path) -> dict[str, Path]:
    """Return the card file that each other source of cards is imported as."""
    sources = [document.source.path for document in project.card_files]
    sources = [path for path in sources if formats.suffix(path) != CARDS]
    stems = distinct_stems(Path(path).name.partition(".")[0] for path in sources)
    return {path: folder / f"{stem}{CARDS}" for path, stem in zip(sources, stems, strict=True)}


def import_cards(project: Project, folder: Path) -> list[ImportedCards]:
    """Write each of `card_paths`, with or without mistakes, over any file that is there."""
    paths, imported = card_paths(project, folder), []
    bring = partial(bring_picture, project=project, folder=folder)
    for file in project.cards.files if project.cards else ():
        if path := paths.get(source := file.document.source.path):
            from matrixc.fight.format import as_card_file

            write_whole(path, as_card_file(file.document, bring).encode())
            imported.append(ImportedCards(source, path, len(file.definitions)))
    return imported


def _write_sheet(project: Project, sheet: Sheet, entry: Entry, path: Path) -> list[Diagnostic]:
    is_last = entry is sheet.entries[-1]
    syntax = entry.syntax
    if portrait := syntax.portrait:
        moved = bring_picture(portrait.text, portrait.span, project, path.parent)
        syntax = replace(syntax, portrait=portrait._replace(text=moved))
    text = standalone(syntax, sheet.tree.closing_comments if is_last else ())
    write_whole(path, text.encode())
    written = entry.redraft(read_text(text, str(path))).diagnostics
    codes = {found.code for found in written}
    return [*(found for found in entry.diagnostics if found.code not in codes), *written]


def _passed_over(sheet: Sheet) -> Iterator[str]:
    tree = sheet.tree
    if tree.banners:
        yield counted(len(tree.banners), "page banner")
    if numbers := tree.page_numbers:
        yield f"{counted(len(numbers), 'page number')} ({listed(n.text for n in numbers)})"


def start_sheet(name: str, original: Entry | None, folder: Path, *, force: bool) -> Path:
    """Write the starter sheet, or a copy of `original`, under a new name."""
    name = " ".join(name.split())
    unfit = UsageError(
        f"`{shortened(name)}` would not be read as a character's name",
        "use ordinary words, as in `matrixc new Nova`",
    )
    if not name or len(name) > _LONGEST_NAME or printable(name) != name:
        raise unfit
    path = folder / f"{file_stem(name)}{SHEET}"
    text = renamed(original.syntax, name) if original else starter(name)
    entries = (original.redraft if original else compile_sheet)(read_text(text, str(path))).entries
    expected = read_text(name, str(path)).lines
    if [entry.name for entry in entries if entry.character] != [line.text for line in expected]:
        raise unfit
    if not force:
        refuse_to_overwrite([path])
    in_its_game = replace(entries[0].syntax, modes=load_settings(folder).game.modes)
    write_whole(path, format_character(in_its_game).encode())
    return path


def start_game(title: str, folder: Path) -> Path:
    """Write a `matrixc.toml` that shows every setting. One that is there is never replaced."""
    title = " ".join(title.split())
    if not title or len(title) > _LONGEST_NAME or printable(title) != title:
        hint = 'use ordinary words, as in `matrixc new --game "Kitchen Wars"`'
        raise UsageError(f"`{shortened(title)}` cannot be a game's title", hint)
    path = settings_in(folder) or folder / SETTINGS
    if os.path.lexists(path):
        hint = "change the title in that file, or choose another folder with -o"
        raise UsageError(f"{path} is already there, so nothing was written", hint)
    starter_file = Path(__file__).with_name("new_game.toml").read_text(encoding="utf-8")
    # A printable JSON string is a TOML string too.
    write_whole(
        path, starter_file.replace('"TITLE"', json.dumps(title, ensure_ascii=False)).encode()
    )
    return path


# Applying a suggestion


def require_rewritable(entry: Entry) -> None:
    """Refuse a character that is not in a text file of the author's own."""
    path = entry.document.source.path
    if path == STDIN:
        raise UsageError(
            "--write cannot change standard input", "save the sheet in a file, and name the file"
        )
    if formats.is_document(path):
        raise UsageError(
            f"--write cannot change {path}, which is not a text file",
            f"make a sheet of it with `matrixc import {path}`, and balance that",
        )
    if entry in bundled_characters() or is_installed(Path(path)):
        raise UsageError(
            f"--write cannot change {entry.name}, whose sheet is part of matrixc",
            f"make your own copy with `matrixc new NAME --from {entry.name}`, and balance that",
        )


class Rewritten(NamedTuple):
    path: Path
    old: bytes
    new: bytes


def rewrite(files: Iterable[tuple[Source, str]]) -> list[Rewritten]:
    """Put new text in every file or in none, each in its own encoding and line ends."""
    changes = [_rewritten(source, text) for source, text in files]
    for folder in {real_path(path).parent for path, _, _ in changes}:
        remove_scratch_files(folder)
    replace_together(changes)
    return changes


def take_back(changes: Sequence[Rewritten]) -> None:
    """Undo a `rewrite`, unless any of its files has been changed since."""
    for path, _, new in changes:
        if not path.is_file() or path.read_bytes() != new:
            message = f"{path} has changed since those edits, so nothing was undone"
            raise UsageError(message, "undo your own change first")
    replace_together((path, new, old) for path, old, new in changes)


def _rewritten(source: Source, text: str) -> Rewritten:
    """Return a file's old and new bytes. Refuse one that has changed."""
    path = Path(source.path)
    changed = UsageError(
        f"{path} changed in the meantime, so nothing was written",
        "run the command again",
    )
    try:
        content = path.read_bytes()
        old, form = decode(content)
    except (OSError, UnreadableError):
        raise changed from None
    if split_lines(old) != list(source.lines):
        raise changed
    new = form.encode(_with_line_ends(old, split_lines(text), form.newline))
    return Rewritten(path, content, new)


def _with_line_ends(old_text: str, new: list[str], newline: str) -> str:
    """Join the new lines so that each keeps its own end, and the file ends as it did."""
    old, ends = split_lines(old_text), LINE_END.findall(old_text)
    new_ends = [newline] * len(new)
    for _, was, was_end, now, now_end in SequenceMatcher(None, old, new).get_opcodes():
        kept = ends[was:was_end][: now_end - now]
        new_ends[now : now + len(kept)] = kept
    last_line_start = sum(map(len, old[:-1] + ends[: len(old) - 1]))
    new_ends[-1] = old_text[last_line_start + len(old[-1]) :]
    return "".join(line + end for line, end in zip(new, new_ends, strict=True))
