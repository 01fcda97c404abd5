"""A language and compiler for tabletop dice duels.

The names in `__all__` are the public API, and keep working in later releases. The modules inside
the package are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matrixc.api import *  # noqa: F403
else:
    # Every command imports this package, and `lint` must not wait for both games' engines.
    def __getattr__(name):
        public = import_module("matrixc.api")
        if name == "__all__" or name in public.__all__:
            return getattr(public, name)
        raise AttributeError(f"module 'matrixc' has no attribute {name!r}")

    def __dir__():
        return __getattr__("__all__")
