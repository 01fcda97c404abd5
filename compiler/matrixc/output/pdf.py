"""Rendering PDFs with Typst. Users' text reaches a template as data, never as markup."""

import dataclasses
import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import typst

from matrixc.core.errors import MatrixcError
from matrixc.core.game import Picture
from matrixc.core.text import printable
from matrixc.output import charts, fonts
from matrixc.output.pictures import typst_input
from matrixc.output.product import Product

_PACKAGE = Path(__file__).resolve().parent.parent
_IMPORT = re.compile(r'^#import "/([^"]+)"', re.MULTILINE)
_SVG_TEXT = re.compile(
    r'(?P<before><text [^>]*)font-family="[^"]*"(?P<after>[^>]*>)(?P<words>[^<]*)'
)


@dataclasses.dataclass(frozen=True, slots=True)
class Chart:
    """A chart's DOT source, which reaches the template as an SVG."""

    dot: str


def render_pdf(template: str, data: object) -> bytes:
    """Set a template, given by its path in the package, with plain data, dataclasses and charts."""
    pictures: set[Picture] = set()
    encoded = _to_json(data, _draw_charts, pictures)
    inputs = {"data": encoded, **{each.digest: typst_input(each) for each in pictures}}
    compiler = typst.Compiler(
        _PACKAGE / template, root=_PACKAGE, font_paths=fonts.fonts_for(encoded)
    )
    try:
        pdf = compiler.compile(sys_inputs=inputs, format="pdf")
    except typst.TypstError as error:
        raise MatrixcError(
            f"Typst could not set a PDF: {error.message}",
            "this is a fault in matrixc; meanwhile, leave PDFs out with `--to py,dot,svg,html`",
        ) from error
    assert isinstance(pdf, bytes)
    return pdf


def pdf_product(path: str, template: str, data: Callable[[], object]) -> Product:
    """Return the product for a PDF. Its recipe holds the charts as DOT, so it needs no Graphviz."""
    return Product(
        path,
        lambda: _template_text(template) + _to_json(data(), list, set()),
        lambda: render_pdf(template, data()),
    )


def _draw_charts(dots: tuple[str, ...]) -> list[str]:
    return [_SVG_TEXT.sub(_in_our_font, svg) for svg in charts.render_svgs(dots)]


def _in_our_font(text: re.Match[str]) -> str:
    # Spaced out, our font is about as wide as the one that Graphviz made room for.
    spacing = "0.12em" if text["words"].isupper() else "0.04em"
    font = f'font-family="{fonts.FAMILY}" font-stretch="condensed" letter-spacing="{spacing}"'
    return f"{text['before']}{font}{text['after']}{text['words']}"


def _to_json(
    data: object, draw: Callable[[tuple[str, ...]], list[str]], pictures: set[Picture]
) -> str:
    """Return a template's data as JSON, with the charts replaced by what `draw` makes of them.

    A picture is replaced by its digest and size, and added to `pictures`.
    """

    def plain(value: object) -> object:
        match value:
            case str():
                return "\n".join(map(printable, value.split("\n")))
            case float():
                # The last digits of a sum differ between processors.
                return round(value, 9)
            case [Chart(), *_]:
                return draw(tuple(each.dot for each in value if isinstance(each, Chart)))
            case list() | tuple():
                return [plain(item) for item in value]
            case Mapping():
                return {key: plain(item) for key, item in value.items()}
            case Picture():
                pictures.add(value)
                return {"digest": value.digest, "width": value.width, "height": value.height}
            case Chart():
                return draw((value.dot,))[0]
        if dataclasses.is_dataclass(value):
            return {key.name: plain(getattr(value, key.name)) for key in dataclasses.fields(value)}
        return value

    return json.dumps(plain(data), ensure_ascii=False)


@cache
def _template_text(template: str) -> str:
    """Return the text of a template and of all that it imports."""
    text = (_PACKAGE / template).read_text(encoding="utf-8")
    return text + "".join(map(_template_text, _IMPORT.findall(text)))
