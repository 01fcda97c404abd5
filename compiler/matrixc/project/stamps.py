"""Stamps: two hashes that show whether a built file is out of date, and whether it was edited.

One hash is of the file's recipe, and the other of its path and content. A stamp is a comment in the
file, so that any subset of the files can be committed, merged or copied. The manifest holds those
of JSON and PNG files, which have no comments, and of Markdown, whose comments would show in a chat.
"""

import hashlib
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

from matrixc.output.formats import format_of

_RELEASE = version("matrixc")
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
    """The `recipe_hash` of what the file was made from."""
    intact: bool
    """Whether the file still has the path and the content that it was built with."""


def recipe_hash(recipe: str) -> str:
    # Another release may draw the same recipe differently.
    return _hash(f"{_RELEASE}\n{recipe}".encode())


def holds_stamp(path: str) -> bool:
    return format_of(path) in _COMMENTS


def stamp_text(path: str, content: bytes, recipe: str) -> str:
    return f"{recipe} {_checksum(path, content)}"


def stamped(path: str, content: bytes, recipe: str) -> bytes:
    """Return `content` with its stamp on the second line or, in a PDF, where it moves no object."""
    if not holds_stamp(path):
        return content
    comment = _COMMENTS[format_of(path)].format(
        f"matrixc-stamp {stamp_text(path, content, recipe)}"
    )
    at = content.rindex(b"startxref") if format_of(path) == "pdf" else content.index(b"\n") + 1
    return b"".join([content[:at], comment.encode(), b"\n", content[at:]])


def read_stamp(path: str, content: bytes, recorded: Sequence[str] = ()) -> Stamp | None:
    """Return the stamp in a file, or else the best match among those `recorded` for it."""
    content = with_unix_line_ends(path, content)
    if holds_stamp(path):
        if not (found := _STAMP.search(content)):
            return None
        recorded = [f"{found[1].decode()} {found[2].decode()}"]
        content = content[: found.start()] + content[found.end() :]
    pairs = (each.partition(" ") for each in reversed(recorded))
    stamps = (
        Stamp(recipe, known == _checksum(path, content)) for recipe, _, known in pairs if known
    )
    return max(stamps, key=lambda stamp: stamp.intact, default=None)


def with_unix_line_ends(path: str, content: bytes) -> bytes:
    """Undo the Windows line ends with which Git may check text out."""
    return content if path.endswith((".pdf", ".png", ".vtt")) else content.replace(b"\r\n", b"\n")


def _checksum(path: str, content: bytes) -> str:
    return _hash(path.encode() + b"\n" + content)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
