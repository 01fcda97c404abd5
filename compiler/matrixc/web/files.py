"""The author's files, read and compiled again only when they change."""

from collections.abc import Collection
from pathlib import Path

from matrixc.core.document import Document
from matrixc.core.errors import UsageError
from matrixc.core.prose import listed
from matrixc.matrix.compile import Sheet, compile_sheet
from matrixc.project.find import Found, FoundFile, find_files
from matrixc.project.load import Project, load_files

_Stamp = tuple[int, ...]


class Files:
    """A folder, or one file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._documents: dict[FoundFile, Document] = {}
        self._stamps: dict[FoundFile, _Stamp] = {}
        self._sheets: dict[int, Sheet] = {}
        self._notes: list[str] | None = None

    def load_if_changed(self, touched: Collection[Path] = ()) -> Project | None:
        """The `touched` files are read again even if their dates say that there is no need."""
        files, notes = self._find()
        documents = {file: self._read(file, touched) for file in files}
        if documents == self._documents and notes == self._notes:
            return None
        project = load_files(files, documents.__getitem__, self._compile)
        self._documents, self._notes = documents, notes
        self._stamps = {file: self._stamps[file] for file in files}
        self._sheets = {id(sheet.document): sheet for sheet in project.sheets}
        project.notes += notes
        return project

    def _find(self) -> tuple[list[FoundFile], list[str]]:
        try:
            found = find_files([self.path])
        except UsageError as error:
            return [], [str(error)]
        root = self.path.resolve()
        outside = [file for file in found.files if not (file.named or _is_inside(file.path, root))]
        return [file for file in found.files if file not in outside], _notes(found, outside)

    def _read(self, file: FoundFile, touched: Collection[Path]) -> Document:
        known, stamp = self._documents.get(file), _stamp(file.path)
        if known and self._stamps[file] == stamp and file.path.absolute() not in touched:
            return known
        self._stamps[file] = stamp
        fresh = file.read()
        return known if known and _content(known) == _content(fresh) else fresh

    def _compile(self, document: Document) -> Sheet:
        return self._sheets.get(id(document)) or compile_sheet(document)


def _is_inside(path: Path, root: Path) -> bool:
    try:
        return path.resolve().is_relative_to(root)
    except (OSError, RuntimeError):  # A loop of links.
        return False


def _notes(found: Found, outside: list[FoundFile]) -> list[str]:
    reasons = {
        "the preview follows no link out of its folder": [file.path for file in outside],
        "to preview a Word, spreadsheet or PDF file, run `matrixc serve FILE`": found.unopened,
    }
    return [
        f"passed over {listed(paths, most=5)}: {why}" for why, paths in reasons.items() if paths
    ]


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _content(document: Document) -> object:
    lines = [(line.text, line.is_heading, line.starts_page) for line in document.lines]
    return document.source.lines, lines, [str(fault) for fault in document.diagnostics]
