"""The pictures of a table's pieces."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from math import sqrt

from matrixc.core.game import Picture
from matrixc.output import raster
from matrixc.output.pdf import Printing, render_pages


@dataclass(frozen=True, eq=False)
class Image:
    """A template's first page as a PNG, which is drawn only when it is needed."""

    stem: str
    template: str
    data: Mapping[str, object]
    ppi: int
    grows: bool = False
    """Whether the template enlarges its page by `data.zoom`, so that one page can hold it all."""

    @cached_property
    def recipe(self) -> str:
        return f"{self.ppi} {Printing(self.template, lambda: self.data).recipe()}"

    @property
    def name(self) -> str:
        """A file name that changes with the picture, as clients never fetch an address twice."""
        return f"{self.stem}-{hashlib.sha256(self.recipe.encode()).hexdigest()[:8]}.png"

    def content(self) -> bytes:
        zoom = 1.0
        while True:
            pages = render_pages(self.template, {**self.data, "zoom": zoom}, self.ppi / zoom)
            if len(pages) == 1 or not self.grows:
                return raster.opaque_png(pages[0], self.ppi)
            zoom *= max(1.1, sqrt(len(pages) - 1))


@dataclass(frozen=True, slots=True)
class Grid:
    """Cards' faces in one picture, row by row and with no gaps, and the back of them all."""

    faces: Image
    columns: int
    rows: int
    back: Image


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    grid: Grid
    place: int


@cache
def token_image(
    stem: str, colour: str, words: str, icon: str = "", art: Picture | None = None
) -> Image:
    """Return the picture of a disc. `icon` is an SVG path on a grid of 24, which `art` replaces."""
    data = {"ink": colour, "words": words, "icon": icon, "art": art}
    return Image(f"token-{stem}", "output/templates/token.typ", data, ppi=180)
