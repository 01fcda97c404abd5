"""Bytecode for the methods that attrs, cattrs and dataclasses write as text.

Compiling is slow in a browser, so the build records those that the editor needs to start.
"""

import builtins
import dataclasses
import hashlib
import marshal
import os
from pathlib import Path
from types import CodeType
from typing import Any

RECORD = Path(os.environ["MATRIXC_CACHE_DIR"], "generated-code")

_builtin_compile = compile
_known: dict[bytes, CodeType] = marshal.loads(RECORD.read_bytes()) if RECORD.exists() else {}


def remember() -> None:
    vars(builtins)["compile"], vars(dataclasses)["exec"] = _compile, _exec


def record() -> None:
    RECORD.write_bytes(marshal.dumps(_known))


def _compile(source: Any, filename: str, mode: str, *more: Any, **options: Any) -> Any:
    if more or options or not isinstance(source, str):
        return _builtin_compile(source, filename, mode, *more, **options)
    key = hashlib.blake2b(f"{filename} {mode} {source}".encode(), digest_size=12).digest()
    if key not in _known:
        _known[key] = _builtin_compile(source, filename, mode)
    return _known[key]


def _exec(source: str, *namespaces: Any) -> None:
    exec(_compile(source, "<string>", "exec"), *namespaces)
