"""The manifest of an output folder: the list of the files that builds have put there."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from matrixc.output.formats import FORMATS

MANIFEST = ".matrixc-build.json"
SET_ASIDE = "set-aside"
"""The subfolder in which a build keeps the last copies of sheets that have been deleted."""

_VERSION = 1
# No path in a damaged or doctored manifest may lead out of the folder.
_INSIDE = re.compile(rf"([^./\\:\x00]+/)*[^./\\:\x00]+\.({'|'.join(FORMATS)})")


class Record(NamedTuple):
    """What is known of one built file."""

    origin: str = ""
    """The name of its source file, if it has only one."""
    folders: frozenset[str] = frozenset()
    """The folders of its sources, relative to the output folder. Empty if they are not known."""
    stamps: tuple[str, ...] = ()
    """Its stamp, if its format cannot hold one. During a build, the old stamp and the new."""
    is_readable: bool = False
    """Whether its origin can be recovered from it."""


@dataclass(frozen=True, slots=True)
class Manifest:
    files: dict[str, Record] = field(default_factory=dict)
    """By their paths below the output folder."""
    linked: frozenset[str] = frozenset()
    """The formats that the pages link to."""

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        """Read a folder's manifest. A missing or damaged one is empty."""
        try:
            stored = json.loads((folder / MANIFEST).read_bytes())
        except (OSError, ValueError, RecursionError):
            return cls()
        match stored:
            case {"files": dict(), "linked": list(linked)}:
                return cls(_records(stored), frozenset(each for each in FORMATS if each in linked))
        return cls()

    def __getitem__(self, path: str) -> Record:
        return self.files.get(path, Record())

    def to_bytes(self) -> bytes:
        folders: dict[str, list[str]] = {}
        for path in sorted(self.files):
            for folder in self[path].folders:
                folders.setdefault(folder, []).append(path)
        stored = {
            "format": _VERSION,
            "linked": sorted(self.linked),
            "files": {path: each.origin for path, each in self.files.items()},
            "folders": folders,
            "readable": sorted(path for path, each in self.files.items() if each.is_readable),
        }
        stamps = {path: ", ".join(each.stamps) for path, each in self.files.items() if each.stamps}
        stored |= {"stamps": stamps} if stamps else {}
        return (json.dumps(stored, indent=2, sort_keys=True) + "\n").encode()


def _records(stored: dict[str, Any]) -> dict[str, Record]:
    def section(key: str) -> dict[str, Any]:
        return found if isinstance(found := stored.get(key), dict) else {}

    folders: dict[str, set[str]] = {}
    for folder, paths in section("folders").items():
        for path in paths if isinstance(paths, list) and "\0" not in folder else ():
            folders.setdefault(str(path), set()).add(folder)
    if not isinstance(readable := stored.get("readable"), list):
        # An older manifest does not say, so any of these may be.
        readable = [path for path in section("files") if path.endswith((".pdf", ".md"))]
    known = set(map(str, readable))
    return {
        path: Record(
            str(origin).replace("\0", ""),
            frozenset(folders.get(path, ())),
            tuple(filter(None, str(section("stamps").get(path, "")).split(", "))),
            bool(origin) and path in known,
        )
        for path, origin in section("files").items()
        if _INSIDE.fullmatch(path)
    }
