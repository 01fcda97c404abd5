"""The comment in each built file that says what it was made from, and shows any later edit.

Because every file speaks for itself, any subset of them can be committed, merged or copied.
"""

import hashlib
import re
from typing import NamedTuple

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


def stamped(path: str, content: bytes, recipe: str) -> bytes:
    """`content` with its stamp: on the second line, or in a PDF where it moves no object."""
    suffix = path.rpartition(".")[2]
    comment = _COMMENTS[suffix].format(f"matrixc-stamp {recipe} {_seal(path, content)}")
    at = content.rindex(b"startxref") if suffix == "pdf" else content.index(b"\n") + 1
    return b"".join([content[:at], comment.encode(), b"\n", content[at:]])


def read_stamp(path: str, content: bytes) -> Stamp | None:
    if not path.endswith(".pdf"):
        # Git may check text out with Windows line ends.
        content = content.replace(b"\r\n", b"\n")
    found = _STAMP.search(content)
    if found is None:
        return None
    bare = content[: found.start()] + content[found.end() :]
    return Stamp(found[1].decode(), found[2].decode() == _seal(path, bare))


def _seal(path: str, content: bytes) -> str:
    return digest(path.encode() + b"\n" + content)
