"""PDFs, set by Typst. Users' text reaches a template as data, never as markup."""

import dataclasses
import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import typst

from matrixc.core.errors import MatrixcError
from matrixc.core.text import printable
from matrixc.output import charts, fonts
from matrixc.output.product import Product

_PACKAGE = Path(__file__).resolve().parent.parent
_IMPORT = re.compile(r'^#import "/([^"]+)"', re.MULTILINE)
_SVG_TEXT = re.compile(
    r'(?P<before><text [^>]*)font-family="[^"]*"(?P<after>[^>]*>)(?P<words>[^<]*)'
)


@dataclasses.dataclass(frozen=True, slots=True)
class Chart:
    """In a template's data, stands for the SVG of this DOT source."""

    dot: str


def render_pdf(template: str, data: object) -> bytes:
    """`template` is a path inside the package. `data` is JSON, dataclasses and `Chart`s."""
    encoded = _encoded(data, _drawn)
    compiler = typst.Compiler(
        _PACKAGE / template, root=_PACKAGE, font_paths=fonts.fonts_for(encoded)
    )
    try:
        pdf = compiler.compile(sys_inputs={"data": encoded}, format="pdf")
    except typst.TypstError as error:
        raise MatrixcError(
            f"Typst could not set a PDF: {error.message}",
            "this is a fault in matrixc; meanwhile, leave PDFs out with `--to py,dot,svg,html`",
        ) from error
    assert isinstance(pdf, bytes)
    return pdf


def pdf_product(path: str, template: str, data: Callable[[], object]) -> Product:
    return Product(
        path,
        lambda: _with_imports(template) + _encoded(data(), list),
        lambda: render_pdf(template, data()),
    )


def _drawn(dots: tuple[str, ...]) -> list[str]:
    return [_SVG_TEXT.sub(_in_our_font, svg) for svg in charts.render_svgs(dots)]


def _in_our_font(text: re.Match[str]) -> str:
    # Spaced out, our font is about as wide as the one that Graphviz made room for.
    spacing = "0.12em" if text["words"].isupper() else "0.04em"
    font = f'font-family="{fonts.FAMILY}" font-stretch="condensed" letter-spacing="{spacing}"'
    return f"{text['before']}{font}{text['after']}{text['words']}"


def _encoded(data: object, draw: Callable[[tuple[str, ...]], list[str]]) -> str:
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
            case Chart():
                return draw((value.dot,))[0]
        if dataclasses.is_dataclass(value):
            return {key.name: plain(getattr(value, key.name)) for key in dataclasses.fields(value)}
        return value

    return json.dumps(plain(data), ensure_ascii=False)


@cache
def _with_imports(template: str) -> str:
    text = (_PACKAGE / template).read_text(encoding="utf-8")
    return text + "".join(map(_with_imports, _IMPORT.findall(text)))
