"""A file that a build can make, described without making it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

FORMATS = ("py", "dot", "svg", "html", "pdf")
PAPERS = ("letter", "a4")


@dataclass(frozen=True, slots=True)
class Product:
    path: str
    """Below the output folder, with forward slashes. Its suffix is its format."""
    recipe: Callable[[], str]
    """All that the file is made from, as text that is the same on every machine.

    Fonts and Graphviz differ between machines, so a file is stale when its recipe has changed,
    and not when making it again would give other bytes.
    """
    make: Callable[[], bytes]
    origin: str = ""
    """The name of the one file that it comes from, if it belongs to one."""

    @property
    def format(self) -> str:
        return PurePosixPath(self.path).suffix[1:]


def text_product(path: str, write: Callable[[], str]) -> Product:
    """A file that is its own recipe: Python, DOT, or a page with no Graphviz chart in it."""
    return Product(path, write, lambda: write().encode())
