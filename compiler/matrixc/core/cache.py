"""Results that are kept on disk between runs, a file each, named by all that decides them.

A file that is missing, damaged or cannot be written only costs the time to work its result out.
"""

import hashlib
import os
import pickle
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

MOST_BYTES = 100_000_000
_BLOCK = 4096
_TRIMS_TO_FILL = 20


def cache_folder() -> Path | None:
    """Return the user's own cache folder, if there is one. Others must not write what we load."""
    with suppress(OSError, RuntimeError):
        chosen = os.getenv("MATRIXC_CACHE_DIR")
        folder = Path(chosen).absolute() if chosen else user_cache_path("matrixc", appauthor=False)
        # With no home, the path starts with a bare `~`, which would mean the current folder.
        if folder.is_absolute():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return folder
    return None


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


class Results:
    """The results in the cache folder, by their `digest`. Those used least lately are dropped."""

    def __init__(self) -> None:
        folder = cache_folder()
        self._folder = folder and folder / "results"

    def get(self, key: str) -> Any:
        """Return a result, or None."""
        if key in _unsaved or not self._folder:
            return _unsaved.get(key)
        # zlib's checksum finds any damage before a byte is unpickled.
        with suppress(OSError, zlib.error):
            path = self._folder / key
            owner, result = pickle.loads(zlib.decompress(path.read_bytes()))
            with suppress(OSError):
                os.utime(path)
            return result if owner == key else None
        return None

    def put(self, key: str, result: object) -> None:
        if self._folder:
            with suppress(OSError):
                _save(self._folder / key, zlib.compress(pickle.dumps((key, result)), 1))
                _unsaved.pop(key, None)
                return
        if len(_unsaved) >= MOST_BYTES // _BLOCK:
            _unsaved.clear()
        _unsaved[key] = result


_unsaved: dict[str, object] = {}
"""What could not be written lasts as long as this run."""


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    # No lock is needed: a reader takes a half-written file for a damaged one.
    path.write_bytes(content)
    # A key is as good as random, so this trims the folder now and then, with no count to keep.
    if int(path.name, 16) % (MOST_BYTES // _TRIMS_TO_FILL) < len(content) + _BLOCK:
        _trim(path.parent)


def _trim(folder: Path) -> None:
    files = []
    for path in folder.glob("[0-9a-f]" * len(digest())):
        with suppress(OSError):
            files.append((path, path.stat()))
    room = MOST_BYTES
    for path, status in sorted(files, key=lambda file: -file[1].st_mtime):
        if (room := room - status.st_size - _BLOCK) < 0:
            with suppress(OSError):
                path.unlink()
