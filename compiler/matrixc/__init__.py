"""A language and compiler for tabletop dice duels.

The names in `__all__` are the public API, and keep working in later releases. The modules inside
the package are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matrixc.api.fight import *  # noqa: F403
    from matrixc.api.loading import *  # noqa: F403
    from matrixc.api.matrix import *  # noqa: F403
    from matrixc.api.tables import *  # noqa: F403
else:
    # Every command imports this package, so a part is loaded only when a name is looked for in it.
    def _parts():
        quickest_first = ("tables", "loading", "fight", "matrix")
        return (import_module(f"matrixc.api.{name}") for name in quickest_first)

    def __getattr__(name):
        if name == "__all__":
            return __dir__()
        for part in _parts():
            if name in part.__all__:
                return getattr(part, name)
        raise AttributeError(f"module 'matrixc' has no attribute {name!r}")

    def __dir__():
        return sorted(name for part in _parts() for name in part.__all__)
