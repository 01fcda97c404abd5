"""The author's files: open ones as the editor has them, and the rest as they are on disk."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pygls.uris import to_fs_path, urlparse

from matrixc.core.bundled import bundled
from matrixc.core.errors import UsageError
from matrixc.core.files import real_path
from matrixc.project.cache import Cache
from matrixc.project.file import File
from matrixc.project.find import CARDS, SHEET, FoundFile, find_files, is_installed
from matrixc.project.settings import NO_SETTINGS, Settings, load_settings, read_settings
from matrixc.readers.formats import MARKDOWN_SUFFIXES
from matrixc.readers.read import read_text

_SUFFIXES = {"matrixc-sheet": SHEET, "matrixc-cards": CARDS}
# A listing is trusted for this many times as long as it took, so a vast folder cannot slow typing.
_LISTING_LIFE = 20


class Buffer:
    """A file that is open in the editor. An untitled one has no `path`."""

    def __init__(self, uri: str, language: str, version: int, text: str) -> None:
        self.uri, self.language, self.version, self.text = uri, language, version, text
        self.path = local_path(uri)
        self.settings = NO_SETTINGS

    def under(self, settings: Settings) -> Buffer:
        """Return the same text, to be read with these settings."""
        if settings is self.settings:
            return self
        buffer = Buffer(self.uri, self.language, self.version, self.text)
        buffer.settings = settings
        return buffer

    @cached_property
    def name(self) -> str:
        """The path that its diagnostics give."""
        if self.path:
            return str(self.path)
        scheme, _, path, *_ = urlparse(self.uri)
        # The compiler tells the two languages apart by their suffixes.
        suffix = _SUFFIXES.get(self.language, "")
        return f"{scheme}:/{PurePosixPath(path).name.removesuffix(suffix)}{suffix}"

    @cached_property
    def file(self) -> File:
        found, document = FoundFile(Path(self.name), named=True), read_text(self.text, self.name)
        if found.suffix not in (SHEET, CARDS) and self.language in _SUFFIXES:
            return File(found, document, _SUFFIXES[self.language] == CARDS, self.settings)
        file = File.of(found, document, self.settings)
        if found.suffix in MARKDOWN_SUFFIXES and not (file.holds_cards and file.has_card_heading):
            # It may be a page for the book, so it is read as it would be in its folder.
            return File.of(FoundFile(found.path, named=False), document, self.settings)
        return file


class _Listing(NamedTuple):
    paths: dict[str, Path]
    expires: float


class Workspace:
    def __init__(self) -> None:
        self.folders: list[Path] = []
        self.buffers: dict[str, Buffer] = {}
        self.open_settings: dict[str, Buffer] = {}
        """Each `matrixc.toml` that is open, by its address."""
        self._listings: dict[Path, _Listing] = {}
        self._on_disk = Cache()

    def forget_listings(self) -> None:
        self._listings.clear()

    def settings_of(self, folder: Path) -> Settings:
        """Return the settings that govern a folder, as the editor has them if they are open."""
        saved = load_settings(folder)
        for opened in self.open_settings.values():
            if saved.path and opened.path and _identity(opened.path) == _identity(saved.path):
                return read_settings(opened.text.encode(errors="replace"), saved.path)
        return saved

    def follow_settings(self) -> None:
        """Give each open file the latest settings. An untitled one has the first folder's."""
        for uri, buffer in self.buffers.items():
            folder = buffer.path.parent if buffer.path else next(iter(self.folders), None)
            self.buffers[uri] = buffer.under(self.settings_of(folder) if folder else NO_SETTINGS)

    def read_with(self, buffer: Buffer) -> list[File]:
        """Return the files of its language that `lint` would read with it, itself included."""
        suffix = CARDS if buffer.file.holds_cards else SHEET
        folder, listed = self._project(buffer)
        paths = {key: path for key, path in listed.items() if path.suffix.lower() == suffix}
        opened: dict[str, File] = {}
        for other in (*self.buffers.values(), buffer):
            if other.path and (other is buffer or other.path.suffix.lower() == suffix):
                key = _identity(other.path)
                if key in paths or other is buffer or self._project(other)[0] == folder:
                    opened[key] = other.file
                    paths.setdefault(key, other.path)
        in_order = sorted(paths.items(), key=lambda item: (item[1].parent.parts, item[1].name))
        settings_of = cache(self.settings_of)
        files = [
            opened.get(key)
            or self._on_disk.read(FoundFile(path, named=True), settings=settings_of(path.parent))
            for key, path in in_order
            if key in opened or os.path.exists(path)  # noqa: PTH110
        ]
        return files if buffer.path else [*files, buffer.file]

    def uri(self, name: str) -> str:
        """Return a file's address, spelled as the editor does if the file is open."""
        key = _identity(Path(name))
        for buffer in (*self.buffers.values(), *self.open_settings.values()):
            if buffer.name == name or (buffer.path and _identity(buffer.path) == key):
                return buffer.uri
        return Path(name).absolute().as_uri()

    def is_bundled(self, name: str) -> bool:
        """Whether a file is matrixc's own, and not in a checkout that the author has open."""
        path, sheets = real_path(name), bundled("sheets")
        is_open = any(path.is_relative_to(folder.resolve()) for folder in self.folders)
        return is_installed(path) or (path.is_relative_to(sheets) and not is_open)

    def _project(self, buffer: Buffer) -> tuple[Path | None, dict[str, Path]]:
        """Return the open folder in which `lint` would find it, or else its own, with the files."""
        path = buffer.path
        if path is None:
            return (self.folders[0], self._list(self.folders[0])) if self.folders else (None, {})
        for folder in path.parents:
            if folder in self.folders:
                listed = self._list(folder)
                is_passed_over = path.suffix.lower() in (SHEET, CARDS) and os.path.lexists(path)
                if _identity(path) in listed or not is_passed_over:
                    return folder, listed
        try:
            return path.parent, _by_identity(path.parent.iterdir())
        except OSError:
            return path.parent, {}

    def _list(self, folder: Path) -> dict[str, Path]:
        started = time.monotonic()
        if folder not in self._listings or self._listings[folder].expires <= started:
            paths: dict[str, Path] = {}
            with suppress(UsageError):
                paths = _by_identity(file.path for file in find_files([folder]).files)
            now = time.monotonic()
            self._listings[folder] = _Listing(paths, now + _LISTING_LIFE * (now - started))
        return self._listings[folder].paths


def local_path(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(path).absolute() if path else None


def _identity(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def _by_identity(paths: Iterable[Path]) -> dict[str, Path]:
    visible = (path for path in paths if not path.name.startswith("."))
    return {_identity(path): path for path in visible if path.suffix.lower() in (SHEET, CARDS)}
