"""Rendering HTML pages with Jinja."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from matrixc.core.game import Theme
from matrixc.core.prose import counted, listed, percent
from matrixc.core.text import printable
from matrixc.output.charts import inline_svg
from matrixc.output.pictures import img, svg_image, without_pixels
from matrixc.output.product import Product
from matrixc.output.theme import palette


@cache
def environment(*packages: str) -> Environment:
    """Return a Jinja environment that looks in each package's `templates`, then in ours."""
    jinja = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "matrixc.output")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_control_codes,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    jinja.filters.update(
        percent=percent, counted=counted, listed=listed, img=img, svg_image=svg_image
    )
    jinja.filters["base64"] = lambda data: Markup(b64encode(data).decode())
    jinja.globals.update(palette=palette, theme=Theme())
    return jinja


def _without_control_codes(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return "\n".join(map(printable, value.split("\n")))
    return value


def page_product(path: str, write: Callable[[Callable[[str], Markup]], str]) -> Product:
    """Return the product for a page with charts. `write` gets a function that draws DOT."""
    return Product(
        path, lambda: without_pixels(write(Markup.escape)), lambda: write(inline_svg).encode()
    )
