"""An output folder: how it differs from what a build would make, and bringing it up to date.

Each built file has a stamp, a comment that says what it was made from and shows any later edit, so
any subset of the files can be committed, merged or copied. The ledger lists them, so that a build
can remove those whose source is gone. It also holds the stamps of JSON and PNG files, which have no
comments, and of Markdown, whose comments would show in a chat.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from importlib.metadata import version
from itertools import count
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple, TypeVar

from matrixc.core.errors import UsageError
from matrixc.core.files import write_whole
from matrixc.core.progress import Progress
from matrixc.output.product import FORMATS, Product
from matrixc.project.find import LEDGER, SET_ASIDE

_T = TypeVar("_T")
_VERSION = 1
# No name in a damaged or doctored ledger may lead out of the folder.
_INSIDE = re.compile(rf"([^./\\:\x00]+/)*[^./\\:\x00]+\.({'|'.join(FORMATS)})")


@dataclass(frozen=True, slots=True)
class Ledger:
    """The files that builds have made."""

    origins: dict[str, str] = field(default_factory=dict)
    """Each file, with its `Product.origin`."""
    linked: frozenset[str] = frozenset()
    """The formats that the pages link to."""
    homes: dict[str, frozenset[str]] = field(default_factory=dict)
    """The folders that each file's sources are in, as `home` gives them. Older ledgers lack it."""
    stamps: dict[str, str] = field(default_factory=dict)
    """The stamp of each file that cannot hold its own; during a build, the old one and the new."""
    readable: frozenset[str] = frozenset()
    """The files from which their origins can be recovered."""

    @classmethod
    def read(cls, folder: Path) -> Ledger:
        """Read the ledger. A missing or damaged one is empty, and the files' stamps still serve."""
        try:
            stored = json.loads((folder / LEDGER).read_bytes())
        except (OSError, ValueError, RecursionError):
            return cls()
        match stored:
            case {"files": dict(files), "linked": list(linked)}:
                inside = filter(_INSIDE.fullmatch, files)
                origins = {path: str(files[path]).replace("\0", "") for path in inside}
                formats = frozenset(name for name in FORMATS if name in linked)
                given = stored.get("stamps")
                kept = origins.keys() & given.keys() if isinstance(given, dict) else ()
                stamps = {path: str(given[path]) for path in kept}
                readable = stored.get("readable")
                if not isinstance(readable, list):  # An older ledger does not say, so any may be.
                    readable = [path for path in origins if path.endswith((".pdf", ".md"))]
                homes = _homes(stored.get("folders"), origins)
                copies = frozenset(path for path in map(str, readable) if origins.get(path))
                return cls(origins, formats, homes, stamps, copies)
        return cls()

    def expecting(self, new: Ledger) -> Ledger:
        """Return a ledger that holds both before and after the files of `new` are written."""
        stamps = self.stamps | {
            path: ", ".join(dict.fromkeys([*self.stamps.get(path, stamp).split(", "), stamp]))
            for path, stamp in new.stamps.items()
        }
        return replace(self.updated(new, ()), linked=self.linked, stamps=stamps)

    def updated(self, new: Ledger, dropped: Collection[str]) -> Ledger:
        """Return the ledger once the files of `new` are written, and the `dropped` are not ours."""

        def merged(old: dict[str, _T], latest: dict[str, _T]) -> dict[str, _T]:
            return {path: each for path, each in old.items() if path not in dropped} | latest

        return Ledger(
            merged(self.origins, new.origins),
            new.linked,
            merged(self.homes, new.homes),
            merged(self.stamps, new.stamps),
            self.readable.difference(dropped, new.origins) | new.readable,
        )

    def write(self, folder: Path) -> None:
        if self != Ledger.read(folder):
            folders: dict[str, list[str]] = {}
            for path in sorted(self.homes):
                for name in self.homes[path]:
                    folders.setdefault(name, []).append(path)
            stored = {"format": _VERSION, "linked": sorted(self.linked), "files": self.origins}
            stored |= {"readable": sorted(self.readable)}
            stored |= {"stamps": self.stamps} if self.stamps else {}
            text = json.dumps(stored | {"folders": folders}, indent=2, sort_keys=True) + "\n"
            if (folder / LEDGER).is_symlink():
                keep_copy(folder / LEDGER)
            write_whole(folder / LEDGER, text.encode())


def _homes(folders: object, known: Collection[str]) -> dict[str, frozenset[str]]:
    homes: dict[str, frozenset[str]] = {}
    for name, paths in folders.items() if isinstance(folders, dict) else ():
        for path in map(str, paths) if isinstance(paths, list) else ():
            if path in known and "\0" not in name:
                homes[path] = homes.get(path, frozenset()) | {name}
    return homes


def home(source: str, folder: Path) -> str:
    """Return the way from an output folder to a source's folder, which a clone keeps."""
    parent = os.path.realpath(Path(source).parent)
    with suppress(ValueError):  # On Windows, no way leads from one drive to another.
        parent = os.path.relpath(parent, os.path.realpath(folder))
    return Path(parent).as_posix()


class State(Enum):
    FRESH = "up to date"
    MISSING = "missing"
    STALE = "stale"
    EDITED = "edited"
    """A build made it, and someone has changed it since."""
    FOREIGN = "not ours"
    """It has a product's name, but no build made it. Every link is such a file."""
    LEFTOVER = "leftover"
    """A build made it, for a character or card that is now gone."""


@dataclass(frozen=True, slots=True)
class Finding:
    product: Product
    recipe: str
    state: State


def survey(folder: Path, product: Product, ledger: Ledger) -> Finding:
    recipe = product.recipe()
    file = folder / product.path
    if file.is_symlink():
        return Finding(product, recipe, State.FOREIGN)
    content = _content(file)
    stamp = None if content is None else read_stamp(product.path, content, ledger.stamps)
    is_unvouched = not (holds_stamp(product.path) or (stamp and stamp.intact))
    if content is None:
        state = State.MISSING
    elif is_unvouched and _as_built(product.path, content) == product.make():
        state = State.FRESH  # It was copied or merged without the ledger.
    elif stamp is None:
        state = State.EDITED if product.path in ledger.origins else State.FOREIGN
    elif not stamp.intact:
        state = State.EDITED
    else:
        state = State.FRESH if stamp.recipe == _digest(recipe) else State.STALE
    return Finding(product, recipe, state)


def is_untouched(folder: Path, path: str, ledger: Ledger) -> bool:
    """Whether the file is there, just as a build left it."""
    stamp = read_stamp(path, _content(folder / path) or b"", ledger.stamps)
    return stamp is not None and stamp.intact and not (folder / path).is_symlink()


def stamps_to_keep(
    folder: Path, findings: Iterable[Finding], made: Mapping[str, bytes]
) -> dict[str, str]:
    """Return the stamps for the ledger to hold, of files that are up to date or newly `made`."""
    stamps = {}
    for finding in findings:
        if not holds_stamp(path := finding.product.path):
            content = _as_built(path, made[path] if path in made else (folder / path).read_bytes())
            stamps[path] = f"{_digest(finding.recipe)} {_seal(path, content)}"
    return stamps


def require_writable(folder: Path) -> None:
    """Refuse a folder that cannot be written, before the slow work starts."""
    nearest = next(
        place for place in (folder, *folder.absolute().parents) if os.path.lexists(place)
    )
    if not nearest.is_dir():
        raise UsageError(
            f"cannot build into {folder}: {nearest.name} is a file, not a folder",
            "choose another folder with -o",
        )
    if not os.access(nearest, os.W_OK):
        raise UsageError(
            f"cannot build into {folder}: you may not write there", "choose another folder with -o"
        )


def require_inside(folder: Path, paths: Iterable[str]) -> None:
    """Refuse to change files in a subfolder that is a link to somewhere outside the folder."""
    for inner in sorted({(folder / path).parent for path in paths}):
        if not Path(os.path.realpath(inner)).is_relative_to(os.path.realpath(folder)):
            raise UsageError(
                f"cannot build into {inner}: it is a link that leads out of {folder}",
                "remove the link, or choose another folder with -o",
            )


def make_all(findings: Sequence[Finding], progress: Progress) -> dict[str, bytes]:
    """Make every file's content without writing any, so that a failure changes nothing."""
    # Typst and Graphviz work outside the interpreter's lock, so threads are enough.
    # Unlike an executor's, this pool's threads are not waited for after Ctrl-C.
    made: dict[str, bytes] = {}
    with ThreadPool(min(8, os.cpu_count() or 1)) as pool:
        for path, content in pool.imap_unordered(_make, findings):
            made[path] = content
            progress(len(made), len(findings))
    return made


def write_changed(file: Path, content: bytes) -> bool:
    changed = _content(file) != content
    if changed:
        write_whole(file, content)
    return changed


def keep_copy(file: Path) -> Path:
    """Save a file that is about to be replaced, under a name that nothing has.

    A link is moved there, so that nothing is written to where it leads.
    """
    copy = _unused(file, ".bak")
    if file.is_symlink():
        file.rename(copy)
    else:
        write_whole(copy, file.read_bytes())
    return copy


def set_aside(folder: Path, path: str) -> Path:
    """Move a file to where builds leave it alone, keeping its suffix so that it can be read."""
    file = folder / path
    place = _unused(folder / SET_ASIDE / file.stem, file.suffix)
    place.parent.mkdir(exist_ok=True)
    return file.rename(place)


def _unused(stem: Path, suffix: str) -> Path:
    names = (f"{stem.name}{f'.{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in map(stem.with_name, names) if not os.path.lexists(path))


def remove(folder: Path, paths: Iterable[str]) -> None:
    for path in paths:
        (folder / path).unlink()
        if "/" in path:
            # Only an empty folder can be removed, which is just what is wanted.
            with suppress(OSError):
                (folder / path).parent.rmdir()


def _make(finding: Finding) -> tuple[str, bytes]:
    path = finding.product.path
    return path, stamped(path, finding.product.make(), _digest(finding.recipe))


def _digest(recipe: str) -> str:
    return digest(f"{_release()}\n{recipe}".encode())


@cache
def _release() -> str:
    """Return our version, since another release may draw the same recipe differently."""
    return version("matrixc")


def _content(file: Path) -> bytes | None:
    if not file.exists():
        return None
    if not file.is_file():
        raise UsageError(
            f"cannot build {file}: a folder has that name", "move it, or build elsewhere with -o"
        )
    return file.read_bytes()


_COMMENTS = {
    "py": "# {}",
    "dot": "// {}",
    "svg": "<!-- {} -->",
    "html": "<!-- {} -->",
    "pdf": "%{}",
}
_STAMP = re.compile(
    rb"^(?:# |// |<!-- |%)matrixc-stamp ([0-9a-f]{16}) ([0-9a-f]{16})(?: -->)?\n", re.MULTILINE
)


class Stamp(NamedTuple):
    recipe: str
    """The `digest` of what the file was made from."""
    intact: bool
    """The file still has the name and the content that it was built with."""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def holds_stamp(path: str) -> bool:
    return path.rpartition(".")[2] in _COMMENTS


def stamped(path: str, content: bytes, recipe: str) -> bytes:
    """Return `content` with its stamp on the second line or, in a PDF, where it moves no object."""
    if not holds_stamp(path):
        return content
    suffix = path.rpartition(".")[2]
    comment = _COMMENTS[suffix].format(f"matrixc-stamp {recipe} {_seal(path, content)}")
    at = content.rindex(b"startxref") if suffix == "pdf" else content.index(b"\n") + 1
    return b"".join([content[:at], comment.encode(), b"\n", content[at:]])


def read_stamp(path: str, content: bytes, kept: Mapping[str, str] = {}) -> Stamp | None:
    """Return the stamp that is in a file, or that the ledger has `kept` for it."""
    content = _as_built(path, content)
    if not holds_stamp(path):
        seal = _seal(path, content)
        pairs = (each.partition(" ") for each in kept.get(path, "").split(", "))
        stamps = [Stamp(recipe, known == seal) for recipe, _, known in pairs if known]
        return max(reversed(stamps), key=lambda stamp: stamp.intact, default=None)
    found = _STAMP.search(content)
    if found is None:
        return None
    bare = content[: found.start()] + content[found.end() :]
    return Stamp(found[1].decode(), found[2].decode() == _seal(path, bare))


def _as_built(path: str, content: bytes) -> bytes:
    """Undo the Windows line ends with which Git may check text out."""
    return content if path.endswith((".pdf", ".png")) else content.replace(b"\r\n", b"\n")


def _seal(path: str, content: bytes) -> str:
    return digest(path.encode() + b"\n" + content)
