"""The folders that ship with matrixc."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: Literal["grammar", "sheets"]) -> Path:
    """A wheel holds them inside the package; a checkout, at its top level."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent.parent / folder
