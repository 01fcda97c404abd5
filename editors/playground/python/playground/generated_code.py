"""Bytecode for the methods that attrs and dataclasses write as text.

Compiling those of the protocol's 700 classes would be a fifth of the wait for the first
diagnostics, so the build records them.
"""

import dataclasses
import hashlib
import marshal
import os
from pathlib import Path
from types import CodeType
from typing import Any

from attr import _make

RECORD = Path(os.environ["MATRIXC_CACHE_DIR"], "generated-code")

_known: dict[bytes, CodeType] = marshal.loads(RECORD.read_bytes()) if RECORD.exists() else {}


def remember() -> None:
    """Give each module our function in place of the built-in one that it calls."""
    vars(_make)["compile"], vars(dataclasses)["exec"] = _compile, _exec


def record() -> None:
    RECORD.write_bytes(marshal.dumps(_known))


def _compile(source: str, name: str, mode: str) -> CodeType:
    key = hashlib.blake2b(f"{name} {mode} {source}".encode(), digest_size=12).digest()
    if key not in _known:
        _known[key] = compile(source, name, mode)
    return _known[key]


def _exec(source: str, *namespaces: Any) -> None:
    exec(_compile(source, "<string>", "exec"), *namespaces)
