"""Products: the files that a build can make, described without making them."""

from collections.abc import Callable
from dataclasses import dataclass

from matrixc.output.formats import format_of
from matrixc.output.pictures import without_pixels


@dataclass(frozen=True, slots=True)
class Product:
    """One file of a build, with the functions that describe it and make it."""

    path: str
    """The path below the output folder, with forward slashes. Its suffix is its format."""
    recipe: Callable[[], str]
    """Returns all that the file is made from, as text that is the same on every machine.

    Fonts and Graphviz differ between machines, so a file is stale when its recipe has changed,
    and not when making it again would give other bytes.
    """
    make: Callable[[], bytes]
    origin: str = ""
    """The name of the source file that it comes from, if there is only one."""
    sources: tuple[str, ...] = ()
    """The paths of all the files that it comes from."""
    is_readable: bool = False
    """Whether `matrixc import` turns it back into a sheet."""

    @property
    def format(self) -> str:
        return format_of(self.path)


def text_product(path: str, write: Callable[[], str]) -> Product:
    """Return the product for a file whose text is its own recipe, as it needs no drawing."""
    return Product(path, lambda: without_pixels(write()), lambda: write().encode())
