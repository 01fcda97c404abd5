"""Importing lsprotocol without finishing its 550 classes, most of which are never used.

That would add half a second to the wait for diagnostics. Each is finished when first used.
"""

from importlib import import_module
from typing import Any

import attrs

_define = attrs.define


def import_protocol() -> None:
    vars(attrs)["define"] = _define_later
    try:
        import_module("lsprotocol.types")
    finally:
        vars(attrs)["define"] = _define
    # It would go through every class to do what `finish` does.
    vars(import_module("lsprotocol._hooks"))["_resolved_forward_references"] = True


def _define_later(cls: Any) -> Any:
    def finish() -> Any:
        del cls.__attrs_attrs__, cls.__init__
        names = import_module("lsprotocol.types").ALL_TYPES_MAP
        return attrs.resolve_types(_define(cls, slots=False), names, {})

    class Fields:
        def __get__(self, *_: object) -> Any:
            return finish().__attrs_attrs__

    def start(self: object, *values: object, **named: object) -> None:
        finish().__init__(self, *values, **named)

    cls.__attrs_attrs__, cls.__init__ = Fields(), start
    return cls
