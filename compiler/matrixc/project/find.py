"""Which files the paths on a command line stand for."""

import os
import sys
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from matrixc.core.bundled import bundled
from matrixc.core.document import Document
from matrixc.core.errors import UsageError
from matrixc.core.files import is_inside
from matrixc.core.names import nearest
from matrixc.project.manifest import MANIFEST, SET_ASIDE, Manifest
from matrixc.project.settings import SETTINGS, Settings, find_settings, is_settings, settings_in
from matrixc.readers.formats import PDF_SUFFIXES, TEXT_SUFFIXES, is_document
from matrixc.readers.read import read_file, read_stream

SHEET = ".sheet"
CARDS = ".cards"
OWN_FOLDER = Path("sheets")
"""Where names are looked up unless another place is given."""

_NOT_THE_AUTHORS = ("__pycache__", "node_modules", "site-packages")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "contributing")
_SAVED_AS = {
    **dict.fromkeys((".rtf", ".odt", ".doc", ".docm", ".pages", ".wpd", ".wps", ".gdoc"), ".docx"),
    **dict.fromkeys((".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".gsheet"), ".xlsx"),
}
"""Formats that are not read, each with one that its program can save."""


@dataclass(frozen=True, slots=True)
class FoundFile:
    path: Path
    named: bool
    """Whether the file was given by its own path, and not found by searching a folder."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_stdin(self) -> bool:
        return self.named and str(self.path) == "-"

    @property
    def is_loose(self) -> bool:
        """Whether this was found in a folder and lacks our suffix, so may be just notes."""
        return not self.named and self.suffix not in (SHEET, CARDS)

    @property
    def meant_suffix(self) -> str | None:
        """Our suffix that the name holds or nearly holds, as `x.cards.txt` and `x.card` do."""
        guesses = (nearest(suffix, (SHEET, CARDS)) for suffix in self.path.suffixes)
        return next(filter(None, guesses), None)

    def renaming(self, suffix: str) -> str:
        """Return the advice to give the file one of our suffixes."""
        stem = self.path.name.partition(".")[0] if self.meant_suffix else self.path.stem
        advice = f"rename it to {stem}{suffix}"
        if self.path.name.lower() == f"{stem}{suffix}{self.suffix}".lower():
            return f"{advice} (if you cannot see the {self.suffix}, turn on file name extensions)"
        return advice

    def read(self) -> Document:
        return read_stream(sys.stdin.buffer) if self.is_stdin else read_file(self.path)


@dataclass(slots=True)
class Found:
    files: list[FoundFile] = field(default_factory=list)
    unopened: list[Path] = field(default_factory=list)
    """Word, spreadsheet and PDF files found in a folder, which are read only when named."""
    folders: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """The other files that may be meant as sheets or cards, and why each is passed over."""


def find_files(paths: Iterable[str | os.PathLike[str]], *, strict: bool = True) -> Found:
    """Return each file once, in a fixed order.

    Raise `UsageError` for a path that is not there or, if `strict`, a folder that cannot be read.
    """
    found = Found()
    files: dict[str, FoundFile] = {}
    others: dict[str, FoundFile] = {}
    for path in map(_existing, paths):
        path = path.parent if is_settings(path) else path  # The settings stand for their game.
        if str(path) == "-" or not path.is_dir():
            files[os.path.realpath(path)] = FoundFile(path, named=True)
            continue
        found.folders.append(path)
        built = _BuildOutput(path)
        for inner in _walk(path, strict=strict):
            if is_settings(inner):
                if inner != (read := settings_in(inner.parent)) and read:
                    found.notes.append(f"passed over {inner}: {read} wins")
            elif inner.suffix.lower() in (*TEXT_SUFFIXES, "") and inner not in built:
                files.setdefault(os.path.realpath(inner), FoundFile(inner, named=False))
            elif not is_about_the_folder(inner) and inner not in built:
                others.setdefault(os.path.realpath(inner), FoundFile(inner, named=False))
    found.files = list(files.values())
    for other in (file for real, file in others.items() if real not in files):
        if is_document(str(other.path)):
            found.unopened.append(other.path)
        elif reason := _why_unread(other):
            found.notes.append(f"passed over {other.path}: {reason}")
    return found


def default_folder() -> Path:
    """Return the folder that is meant when no path is given."""
    if settings_in(Path()):
        return _cast_folder(Path())
    return OWN_FOLDER if OWN_FOLDER.is_dir() else Path()


def _cast_folder(game: Path) -> Path:
    """Return a game's `sheets` folder, unless it has none, or all its sheets are elsewhere."""

    def has_sheets(folder: Path) -> bool:
        return any(path.suffix.lower() == SHEET for path in _walk(folder, strict=False))

    sheets = game / OWN_FOLDER
    return sheets if sheets.is_dir() and (has_sheets(sheets) or not has_sheets(game)) else game


def folder_for_new_files(*, starts_game: bool = False) -> Path:
    """Return ./sheets, unless the current folder is a game's, or has the sheets to become one."""
    has_sheets = starts_game and any(path.suffix in (SHEET, CARDS) for path in Path().iterdir())
    return default_folder() if has_sheets or settings_in(Path()) else OWN_FOLDER


def own_paths(sheets: str | os.PathLike[str] | None) -> list[str | os.PathLike[str]]:
    """Return where names are looked up: `sheets`, ./sheets, or a game's folder that we are in."""
    if sheets is not None:
        return [sheets]
    if OWN_FOLDER.is_dir():
        return [default_folder()]
    return [_cast_folder(game.parent)] if (game := find_settings(Path())) else []


def own_files(sheets: str | os.PathLike[str] | None) -> list[FoundFile]:
    return find_files(own_paths(sheets)).files


def cast_files(settings: Settings) -> list[FoundFile]:
    """Return a game's sheets: its `sheets` folder or else its own, without any nested game."""
    if settings.path is None:
        return []
    top = settings.path.parent

    def is_governed(folder: Path) -> bool:
        return find_settings(folder) == settings.path

    sheets = _cast_folder(top)
    found = find_files([sheets if is_governed(sheets) else top]).files
    return [file for file in found if file.suffix != CARDS and is_governed(file.path.parent)]


def is_installed(path: Path) -> bool:
    """Whether a file is inside an installed matrixc. A checkout's sheets belong to its owner."""
    folder = bundled("sheets")
    is_package = (folder.parent / "__init__.py").exists()
    return is_package and is_inside(path, folder)


def is_about_the_folder(path: Path) -> bool:
    """Whether a file is a README or the like, which nobody means as a sheet."""
    return path.name.lower().partition(".")[0] in _ABOUT_THE_FOLDER


def _why_unread(file: FoundFile) -> str | None:
    """Return the reason and the remedy, or None if nobody would expect the file to be read."""
    if nearest(file.suffix, [".toml"]) and nearest(file.path.name.partition(".")[0], ["matrixc"]):
        return f"a game's settings are read only from {SETTINGS}; rename it"
    if better := _SAVED_AS.get(file.suffix):
        remedy = f"save it as {better}, and run `matrixc import` on that"
        if file.meant_suffix:
            remedy = f"save it as plain text, with a name that ends in {file.meant_suffix}"
        return f"{file.suffix} files are not read; {remedy}"
    # Not `nova.sheet.bak` or `nova.sheet~`, which are backups, nor `nova.sheet.png`.
    if file.suffix == ".text" or (nearest(file.suffix, (SHEET, CARDS)) and file.suffix[-1] != "~"):
        meant = file.meant_suffix or SHEET
        return f"its name does not end in {meant}; {file.renaming(meant)}"
    return None


def _existing(given: str | os.PathLike[str]) -> Path:
    path = Path(given)
    if str(path) == "-" or (os.fspath(given) and os.path.lexists(path)):
        return path
    beside = list(path.parent.iterdir()) if os.path.isdir(path.parent) else []  # noqa: PTH112
    # Windows hides file extensions, so `nova` or `nova.sheet` may be `nova.sheet.txt`.
    longer = [other.name for other in beside if other.name.startswith(f"{path.name}.")]
    guess = min(longer, default=None) or nearest(path.name, sorted(each.name for each in beside))
    raise UsageError(
        f"there is no file or folder `{os.fspath(given)}`",
        f"did you mean `{path.parent / guess}`?" if guess else "check the spelling and the folder",
    )


def _walk(folder: Path, *, strict: bool) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        hint = "allow reading it, or name the files that you mean"
        raise UsageError(f"cannot look inside {error.filename}: {error.strerror}", hint)

    for root, folders, names in os.walk(folder, onerror=refuse if strict else None):
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in _NOT_THE_AUTHORS)
        # Word's lock files start with `~$`.
        yield from (Path(root, name) for name in sorted(names) if not name.startswith((".", "~$")))


class _BuildOutput:
    """The built files below a folder. Read as sheets, they would bring deleted ones back."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._markdown_in = cache(self._list_markdown)

    def __contains__(self, path: Path) -> bool:
        if path.suffix.lower() in PDF_SUFFIXES:
            folders = path.relative_to(self._top).parents
            return any((self._top / folder / MANIFEST).exists() for folder in folders)
        if path.parent.name == SET_ASIDE and path.parent != self._top:
            return (path.parent.parent / MANIFEST).exists()
        return path.suffix == ".md" and path.name in self._markdown_in(path.parent)

    def _list_markdown(self, folder: Path) -> Container[str]:
        if not (folder / MANIFEST).exists():
            return ()
        # An output folder that is asked for, and holds no sheets, can only mean its Markdown.
        is_meant = folder == self._top and not any(folder.rglob(f"*{SHEET}"))
        return () if is_meant else Manifest.read(folder).files
