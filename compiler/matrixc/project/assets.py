"""Finding a file that a game names, such as a picture, a page or a font, inside its folder."""

import os
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from matrixc.core.files import real_path
from matrixc.core.names import nearest
from matrixc.readers.errors import TooLargeError, UnreadableError
from matrixc.readers.limits import MEGABYTE


def version_of(path: Path, most_bytes: int, remedy: str) -> object:
    """Return what changes when a file does. Raise if it is too large."""
    status = path.stat()
    if status.st_size > most_bytes:
        limit = (
            f"{most_bytes // MEGABYTE} MB" if most_bytes > MEGABYTE else f"{most_bytes >> 10} KB"
        )
        raise TooLargeError(f"is larger than the limit of {limit}", remedy)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def fault_of(error: UnreadableError | OSError | ValueError) -> tuple[str, str]:
    """Return what is wrong with a file, as words to follow its name, and the remedy."""
    if isinstance(error, UnreadableError):
        return error.message, error.hint
    cause = getattr(error, "strerror", error)
    return f"cannot be opened ({cause})", "check its name, and that you may read it"


def find_inside(written: str, folder: Path, beside: Path | None = None) -> Path:
    """Return the real path of a file. As on Windows, `\\` is `/` and case does not matter."""
    path = PureWindowsPath(written)
    root = real_path(folder)
    move_it = f"copy it into that folder, and write its path from there, as in `{path.name}`"
    if "://" in written:
        raise UnreadableError("is on the web, and not in the game's folder", move_it)
    if path.anchor:
        raise UnreadableError("has a full path, not one from the game's folder", move_it)
    places = [_follow(start, path.parts) for start in (beside or folder, folder)]
    inside = [place for place in places if place.is_relative_to(root)]
    if not inside:
        raise UnreadableError("is outside the game's folder", move_it)
    for place in inside:
        if place.is_file():
            return place
    for place in inside:
        names = [each.name for each in _entries(place.parent) if each.is_file()]
        same_stem = (name for name in names if _key(name).startswith(f"{_key(place.stem)}."))
        if guess := next(same_stem, None) or nearest(place.name, names):
            raise UnreadableError(
                "is missing", f"did you mean `{(path.parent / guess).as_posix()}`?"
            )
    raise UnreadableError("is missing", "check its name; its path starts from this file's folder")


def _follow(start: Path, parts: tuple[str, ...]) -> Path:
    """Return the real path below `start`, ignoring case where no name matches exactly."""
    for part in parts:
        alike = (each for each in _entries(start) if _key(each.name) == _key(part))
        start = start / part if os.path.lexists(start / part) else next(alike, start / part)
    return real_path(start)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.iterdir()) if folder.is_dir() else []


def _key(name: str) -> str:
    return normalize("NFC", name).casefold()
