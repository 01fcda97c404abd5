"""Files that are read and compiled again only when they change, for the preview and the editor."""

from collections.abc import Iterable
from pathlib import Path

from matrixc.core.document import Document
from matrixc.project.file import File, settings_for
from matrixc.project.find import FoundFile
from matrixc.project.settings import Settings


class Cache:
    def __init__(self) -> None:
        self._known: dict[FoundFile, tuple[object, File]] = {}

    def read(
        self, found: FoundFile, *, touched: bool = False, settings: Settings | None = None
    ) -> File:
        """Return the same `File` for as long as its content and settings are the same.

        A `touched` file is read even if its dates say that there is no need.
        """
        settings = settings or settings_for(found)
        version = _version(found.path)
        known_version, known = self._known.get(found, (None, None))
        if known and known.settings is not settings:
            known = None
        if known and known_version == version and not touched:
            return known
        file = File.of(found, found.read(), settings)
        if known and _content(known.document) == _content(file.document):
            file = known
        self._known[found] = version, file
        return file

    def keep_only(self, files: Iterable[FoundFile]) -> None:
        self._known = {found: self._known[found] for found in files}


def _version(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _content(document: Document) -> object:
    lines = [(line.text, line.is_heading, line.starts_page) for line in document.lines]
    faults = [str(fault) for fault in document.diagnostics]
    return document.source.lines, lines, faults, [at[:3] for at in document.asides]
