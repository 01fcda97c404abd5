"""Packs the wheels and the standard library into parts: zips of bytecode, a package each.

It runs in Pyodide, under Node, so that the bytecode is that of the browser's Python.
"""

import asyncio
import json
import marshal
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

Files = Mapping[str, bytes]

WHEELS, PACKED = Path("/wheels"), Path("/packed")
OWN = Path("/python/playground")
SITE = Path(sysconfig.get_path("purelib"))

_UNUSED = re.compile(r"(^|/)(tests|matrixc/cli|f2py|_pyrepl)/|-linux-gnu\.so$|\.(pyi|h|a)$")
# anyio reads its own source as it loads.
_AS_SOURCE = ("anyio/",)
_UNCHECKED = b"\x01\0\0\0" + bytes(8)


async def pack() -> str:
    """Write the parts, and return each one's modules, and whether the editor needs it to start."""
    wheels = {wheel.name.partition("-")[0]: wheel for wheel in sorted(WHEELS.glob("*.whl"))}
    own = _unzip(wheels.pop("matrixc")) | _below(OWN)
    for name, wheel in wheels.items():
        # Compiling is slow, and a wheel's name says all that is in it.
        if not (packed := wheel.with_suffix(".zip")).exists():
            _write(packed, _compiled(_unzip(wheel)))
        shutil.copy(packed, PACKED / "parts" / f"{name}.zip")
        shutil.unpack_archive(packed, SITE)
    own = _compiled(own)
    _write(PACKED / "parts/matrixc.zip", own)
    shutil.unpack_archive(PACKED / "parts/matrixc.zip", SITE)
    await _check_samples()
    imported = {name.partition(".")[0] for name in sys.modules}
    _write(PACKED / "parts/matrixc.zip", own | _below(Path(os.environ["MATRIXC_CACHE_DIR"])))
    library = _compiled(_unzip(next(Path("/lib").glob("python*.zip"))))
    early = {path: data for path, data in library.items() if _module(path) in imported}
    _write(PACKED / "library.zip", early)
    _write(PACKED / "parts/library.zip", {k: v for k, v in library.items() if k not in early})
    parts = {}
    for part in sorted(PACKED.glob("parts/*.zip")):
        modules = sorted({_module(path) for path in ZipFile(part).namelist() if "-" not in path})
        parts[part.stem] = {"modules": modules, "first": not imported.isdisjoint(modules)}
    return json.dumps(parts)


async def _check_samples() -> None:
    """Check a sheet and cards as the editor does, to learn its imports and fill Lark's cache."""
    invalidate_caches()
    call = import_module("playground.boot").call
    samples = [SITE / "matrixc/sheets/agent.sheet", OWN / "new.cards"]
    messages: list[dict[str, object]] = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}, "processId": None}}
    ]
    for path in samples:
        text = f"{path.read_text(encoding='utf-8')}\n2 Wrong – go to Q\n"
        document = {"uri": f"file:///{path.name}", "languageId": "", "version": 0, "text": text}
        messages.append({"method": "textDocument/didOpen", "params": {"textDocument": document}})
    for message in messages:
        await call("language.receive", json.dumps({"jsonrpc": "2.0", **message}))
    await asyncio.sleep(0.1)


def _compiled(files: Files) -> dict[str, bytes]:
    return dict(_bytecode(path, data) for path, data in files.items() if not _UNUSED.search(path))


def _bytecode(path: str, data: bytes) -> tuple[str, bytes]:
    if not path.endswith(".py") or path.startswith(_AS_SOURCE):
        return path, data
    code = compile(data, path, "exec", dont_inherit=True, optimize=_stripping(path))
    return f"{path}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def _stripping(path: str) -> int:
    """Return 2, which leaves out docstrings, except for the packages that build on theirs."""
    return 0 if path.startswith(("numpy/", "graphviz/", "pypdfium2")) else 2


def _module(path: str) -> str:
    return PurePosixPath(path).parts[0].partition(".")[0]


def _unzip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _below(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    kept = (path for path in files if "__pycache__" not in path.parts)
    return {str(path.relative_to(folder.parent)): path.read_bytes() for path in kept}


def _write(path: Path, files: Files) -> None:
    """Write a zip with no dates, so that a part that has not changed is not downloaded again.

    The build compresses it as a whole, which makes it smaller than compressing each file would.
    """
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
