"""Rendering PDFs with Typst. Users' text reaches a template as data, never as markup."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from operator import attrgetter
from pathlib import Path
from threading import Lock
from typing import Literal

from matrixc.core.errors import MatrixcError
from matrixc.core.game import Face, Game, Picture, Theme
from matrixc.core.text import printable
from matrixc.output import charts, raster
from matrixc.output.pictures import is_icon, typst_input
from matrixc.output.product import Product
from matrixc.output.theme import palette

_PACKAGE = Path(__file__).resolve().parent.parent
_DPI = 300
_FACE = ("digest", "family", "weight", "stretch", "is_italic")
_IMPORT = re.compile(r'^#import "/([^"]+)"', re.MULTILINE)
_DRAWING = Lock()
_BINDING = Lock()
_SVG_TEXT = re.compile(
    r'(?P<before><text [^>]*)font-family="[^"]*"(?P<after>[^>]*>)(?P<words>[^<]*)'
)


Data = Mapping[str, object]
"""What a template is set with. Without a `theme`, it has our own look."""


@dataclasses.dataclass(frozen=True, slots=True)
class Chart:
    """A chart's DOT source, which reaches the template as an SVG."""

    dot: str
    batch: tuple[str, ...] = ()
    """Charts to draw at one go, this among them, as Graphviz is slow to start."""


def front_matter(game: Game) -> Data:
    """Return what the author has given a book of either game to open with."""
    cover = {"cover": game.cover, "cover_is_icon": is_icon(game.cover)}
    return {**cover, "introduction": game.introduction, "pages": game.pages}


def render_pdf(template: str, data: Data) -> bytes:
    """Set a template, given by its path in the package, with plain data, dataclasses and charts."""
    return _compile(template, data, "pdf")[0]


def render_png(template: str, data: Data) -> bytes:
    """Set a template of one page as an opaque picture, which says that it is for 300 dpi."""
    return raster.opaque_png(render_pages(template, data, _DPI)[0], _DPI)


def render_pages(template: str, data: Data, ppi: float) -> list[bytes]:
    """Set a template as a PNG of each page."""
    return _compile(template, data, "png", ppi)


def _compile(
    template: str, data: Data, format: Literal["pdf", "png"], ppi: float | None = None
) -> list[bytes]:
    # A page need not wait for Typst, which the playground must first download.
    import typst

    from matrixc.output import fonts

    files: list[Picture | Face] = []
    encoded = _to_json(data, _draw, files)
    pictures = {each for each in files if isinstance(each, Picture)}
    faces = tuple(dict.fromkeys(each for each in files if isinstance(each, Face)))
    inputs = {"data": encoded, **{each.digest: typst_input(each) for each in pictures}}
    compiler = typst.Compiler(
        _PACKAGE / template, root=_PACKAGE, font_paths=fonts.fonts_for(encoded, faces)
    )
    try:
        made = compiler.compile(sys_inputs=inputs, format=format, ppi=ppi)
    except typst.TypstError as error:
        raise MatrixcError(
            f"Typst could not set a {format.upper()}: {error.message}",
            "this is a fault in matrixc; meanwhile, leave PDFs out with `--to py,dot,svg,html`",
        ) from error
    assert made is not None
    return made if isinstance(made, list) else [made]


class Printing:
    """A PDF that is set at most once, though it may be both a file and a part of a book."""

    def __init__(self, template: str, data: Callable[[], Data]) -> None:
        self._template, self._data = template, data
        self._lock = Lock()
        self._content = b""

    def recipe(self) -> str:
        """Return what the PDF is made from. Its charts are DOT, so this needs no Graphviz."""
        return _template_digest(self._template) + _to_json(self._data(), attrgetter("dot"), [])

    def content(self) -> bytes:
        with self._lock:
            self._content = self._content or render_pdf(self._template, self._data())
        return self._content

    def product(self, path: str) -> Product:
        return Product(path, self.recipe, self.content)


def pdf_product(path: str, template: str, data: Callable[[], Data]) -> Product:
    """Return the product for a PDF that stands alone."""
    return Printing(template, data).product(path)


def book_product(
    path: str, template: str, data: Callable[[], dict[str, object]], parts: Mapping[str, Printing]
) -> Product:
    """Return the product for a book: the template's pages, and then the parts, by their titles.

    The template's data gains `parts`, for its contents and for the `stand-ins` of book.typ.
    """

    def recipe() -> str:
        front = Printing(template, data).recipe()
        return "".join([front, *(part.recipe() for part in parts.values())])

    def make() -> bytes:
        # Only a book need wait for pypdf, which the playground must first download.
        from matrixc.output.binding import bind, page_sizes

        printed = [(printable(title), part.content()) for title, part in parts.items()]
        listed = [{"title": title, "pages": page_sizes(content)} for title, content in printed]
        # Binding holds the interpreter's lock, so two at once would only take more memory.
        with _BINDING:
            return bind(render_pdf(template, data() | {"parts": listed}), printed)

    return Product(path, recipe, make)


def png_product(path: str, template: str, data: Callable[[], Data]) -> Product:
    return Product(path, Printing(template, data).recipe, lambda: render_png(template, data()))


def _draw(chart: Chart) -> str:
    batch = chart.batch or (chart.dot,)
    # Threads that want the same batch wait for the first, and then find it in the cache.
    with _DRAWING:
        svg = charts.render_svgs(batch)[batch.index(chart.dot)]
    return _SVG_TEXT.sub(_in_our_font, svg)


def _in_our_font(text: re.Match[str]) -> str:
    from matrixc.output import fonts

    # Spaced out, our font is about as wide as the one that Graphviz made room for.
    spacing = "0.12em" if text["words"].isupper() else "0.04em"
    font = f'font-family="{fonts.FAMILY}" font-stretch="condensed" letter-spacing="{spacing}"'
    return f"{text['before']}{font}{text['after']}{text['words']}"


def _to_json(data: Data, draw: Callable[[Chart], str], files: list[Picture | Face]) -> str:
    """Return a template's data as JSON, with the charts replaced by what `draw` makes of them.

    A picture or a font is only described, and is added to `files`.
    """

    def plain(value: object) -> object:
        match value:
            case str():
                return "\n".join(map(printable, value.split("\n")))
            case float():
                # The last digits of a sum differ between processors.
                return round(value, 9)
            case list() | tuple():
                return [plain(item) for item in value]
            case Mapping():
                return {key: plain(item) for key, item in value.items()}
            case Picture():
                files.append(value)
                return {"digest": value.digest, "width": value.width, "height": value.height}
            case Face():
                files.append(value)
                return {key: plain(getattr(value, key)) for key in _FACE}
            case Theme():
                fonts = {"font": value.font, "title_font": value.title_font}
                return plain(
                    {**fonts, "colours": palette(value.colour), "low_ink": value.is_low_ink}
                )
            case Chart():
                return draw(value)
        if dataclasses.is_dataclass(value):
            return {key.name: plain(getattr(value, key.name)) for key in dataclasses.fields(value)}
        return value

    return json.dumps(plain({"theme": Theme(), **data}), ensure_ascii=False)


def _template_digest(template: str) -> str:
    """Return a digest of a template and of all that it imports."""
    text = (_PACKAGE / template).read_text(encoding="utf-8")
    whole = text + "".join(map(_template_digest, _IMPORT.findall(text)))
    return hashlib.sha256(whole.encode()).hexdigest()
