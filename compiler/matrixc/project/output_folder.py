"""An output folder: the state of each file in it, and changes that lose nobody's work."""

import os
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from itertools import count
from pathlib import Path

from matrixc.core.errors import UsageError
from matrixc.core.files import is_inside, real_path, write_whole
from matrixc.output.product import Product
from matrixc.project.manifest import MANIFEST, SET_ASIDE, Manifest
from matrixc.project.stamps import holds_stamp, read_stamp, recipe_hash, with_unix_line_ends


class State(Enum):
    FRESH = "up to date"
    MISSING = "missing"
    STALE = "stale"
    EDITED = "edited"
    """A build made it, and someone has changed it since."""
    FOREIGN = "not ours"
    """It has a product's name, but no build made it. This includes every symbolic link."""
    LEFTOVER = "leftover"
    """A build made it, for a character or card that is now gone."""


class OutputFolder:
    """Its methods take paths below the folder, as the manifest has them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.manifest = Manifest.read(root)
        """The manifest from before this build."""

    def state(self, product: Product, recipe: str) -> State:
        path = product.path
        if (self.root / path).is_symlink():
            return State.FOREIGN
        if (content := self.read(path)) is None:
            return State.MISSING
        stamp = read_stamp(path, content, self.manifest[path].stamps)
        if stamp and stamp.intact:
            return State.FRESH if stamp.recipe == recipe_hash(recipe) else State.STALE
        if not holds_stamp(path) and with_unix_line_ends(path, content) == product.make():
            return State.FRESH  # It was copied or merged without the manifest.
        return State.EDITED if stamp or path in self.manifest.files else State.FOREIGN

    def is_untouched(self, path: str) -> bool:
        """Return whether a file is there, just as a build left it."""
        stamp = read_stamp(path, self.read(path) or b"", self.manifest[path].stamps)
        return stamp is not None and stamp.intact and not (self.root / path).is_symlink()

    def way_to(self, source: str) -> str:
        """Return a source's folder as a path from this one, which stays true in a clone."""
        folder = str(real_path(Path(source).parent))
        with suppress(ValueError):  # On Windows, there is no path from one drive to another.
            folder = os.path.relpath(folder, real_path(self.root))
        return Path(folder).as_posix()

    def require_writable(self) -> None:
        nearest = next(filter(os.path.lexists, (self.root, *self.root.absolute().parents)))
        if not nearest.is_dir():
            reason = f"{nearest.name} is a file, not a folder"
        elif not os.access(nearest, os.W_OK):
            reason = "you may not write there"
        else:
            return
        raise UsageError(
            f"cannot build into {self.root}: {reason}", "choose another folder with -o"
        )

    def require_inside(self, paths: Iterable[str]) -> None:
        """Refuse to change files in a subfolder that is a link to somewhere outside."""
        for inner in sorted({(self.root / path).parent for path in paths}):
            if not is_inside(inner, self.root):
                raise UsageError(
                    f"cannot build into {inner}: it is a link that leads out of {self.root}",
                    "remove the link, or choose another folder with -o",
                )

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        if file.is_file():
            return file.read_bytes()
        if file.exists():
            hint = "move it, or build elsewhere with -o"
            raise UsageError(f"cannot build {file}: a folder has that name", hint)
        return None

    def write(self, path: str, content: bytes) -> bool:
        """Write a file if its content differs, and return whether it did."""
        if changed := self.read(path) != content:
            write_whole(self.root / path, content)
        return changed

    def write_manifest(self, manifest: Manifest) -> None:
        if manifest != Manifest.read(self.root):
            if (self.root / MANIFEST).is_symlink():
                self.back_up(MANIFEST)
            write_whole(self.root / MANIFEST, manifest.to_bytes())

    def back_up(self, path: str) -> Path:
        """Copy a file to a new name. A link is moved, so that nothing is written through it."""
        file = self.root / path
        copy = _unused(file, ".bak")
        if file.is_symlink():
            file.rename(copy)
        else:
            write_whole(copy, file.read_bytes())
        return copy

    def set_aside(self, path: str) -> Path:
        """Move a file to where builds leave it alone, keeping its suffix so that it can be read."""
        file = self.root / path
        place = _unused(self.root / SET_ASIDE / file.stem, file.suffix)
        place.parent.mkdir(exist_ok=True)
        return file.rename(place)

    def remove(self, path: str) -> None:
        """Remove a file, and its subfolder if that is then empty."""
        (self.root / path).unlink()
        if "/" in path:
            with suppress(OSError):
                (self.root / path).parent.rmdir()


def _unused(stem: Path, suffix: str) -> Path:
    names = (f"{stem.name}{f'.{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in map(stem.with_name, names) if not os.path.lexists(path))
