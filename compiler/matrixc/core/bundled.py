"""Finding the folders that ship with matrixc."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: Literal["grammar", "sheets"]) -> Path:
    """Return a folder's path: inside the package in a wheel, at the top level in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent.parent / folder
