"""The list, kept in an output folder, of the files that builds have put there."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from matrixc.core.files import write_whole
from matrixc.output.product import FORMATS

LEDGER = ".matrixc-build.json"

_VERSION = 1
# No name in a damaged or doctored ledger may lead out of the folder.
_INSIDE = re.compile(rf"([^./\\:\x00]+/)*[^./\\:\x00]+\.({'|'.join(FORMATS)})")


@dataclass(frozen=True, slots=True)
class Ledger:
    """It holds nothing that differs between machines, so it can be committed."""

    origins: dict[str, str] = field(default_factory=dict)
    """Each file, with its `Product.origin`."""
    linked: frozenset[str] = frozenset()
    """The formats that the pages link to."""

    @classmethod
    def read(cls, folder: Path) -> Ledger:
        """A missing or damaged ledger is an empty one: the files' stamps still vouch for them."""
        try:
            stored = json.loads((folder / LEDGER).read_bytes())
        except (OSError, ValueError, RecursionError):
            return cls()
        match stored:
            case {"files": dict(files), "linked": list(linked)}:
                origins = {path: str(files[path]) for path in files if _INSIDE.fullmatch(path)}
                return cls(origins, frozenset(name for name in FORMATS if name in linked))
        return cls()

    def write(self, folder: Path) -> None:
        if self != Ledger.read(folder):
            stored = {"format": _VERSION, "linked": sorted(self.linked), "files": self.origins}
            text = json.dumps(stored, indent=2, sort_keys=True) + "\n"
            write_whole(folder / LEDGER, text.encode())
