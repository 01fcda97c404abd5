"""Starting up: where imports come from, and the one entry that the worker calls."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader
from importlib.util import find_spec, spec_from_loader
from inspect import isawaitable

import browser
from matrixc.core.errors import MatrixcError
from playground.waiting import downloading, patiently

STAND_INS = {
    "matrixc.output.dot": "playground.stand_ins.dot",
    "matrixc.output.raster": "playground.stand_ins.raster",
    "matrixc.readers.pixels": "playground.stand_ins.pixels",
    "bidi.wrapper": "playground.stand_ins.bidi",
}
"""The modules that need native code which a browser lacks, each with the one that replaces it."""


class _StandIns:
    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        found = find_spec(STAND_INS[name]) if name in STAND_INS else None
        origin = found and found.origin
        return spec_from_loader(name, SourcelessFileLoader(name, origin)) if origin else None


class _Downloads:
    """Fetches a package when it is first imported."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        with downloading():
            if path is not None or not browser.install(name):
                return None
        invalidate_caches()
        return PathFinder.find_spec(name)


sys.meta_path[:] = [_StandIns, *sys.meta_path, _Downloads]


async def call(operation: str, *arguments: object) -> object:
    """Run one of the `Operations` in src/protocol.ts, and return its value or its refusal."""
    module, _, name = operation.partition(".")
    try:
        function = getattr(import_module(f"playground.{module}"), name)
        value = await patiently(partial(function, *arguments))
        return browser.plain({"value": await value if isawaitable(value) else value})
    except MatrixcError as error:
        return browser.plain({"refusal": ": ".join(filter(None, (error.message, error.hint)))})
