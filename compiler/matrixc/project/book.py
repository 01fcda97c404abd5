"""Loading what makes a book its author's own: the introduction, the pages and the fonts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.files import is_inside, real_path
from matrixc.core.game import Block, Face, Game, Picture, Run
from matrixc.core.source import Source, Span
from matrixc.project.assets import fault_of, find_inside, version_of
from matrixc.project.settings import BAD_SETTING, Settings
from matrixc.readers import formats, limits
from matrixc.readers.errors import UnreadableError
from matrixc.readers.text import decode, split_lines

PAGE_SUFFIXES = (*formats.MARKDOWN_SUFFIXES, ".txt")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
# The regular face is the one that the author names. These are the weight and slant of the rest.
_OTHER_FACES = ((700, False), (400, True), (700, True))

_Part = TypeVar("_Part")
Pictures = Callable[[str, Span], Picture | None]


def is_page(path: Path, settings: Settings) -> bool:
    """Whether `pages` names a file, which is then no sheet."""
    if not settings.path or path.suffix.lower() not in PAGE_SUFFIXES:
        return False
    for written, _ in settings.pages:
        with suppress(UnreadableError, OSError, ValueError):
            if find_inside(written, settings.path.parent).samefile(path):
                return True
    return False


def load_book(settings: Settings, pictures: Pictures) -> tuple[Game, list[Diagnostic]]:
    """Return the game with its introduction, pages and fonts, and the faults of those left out."""
    game, faults = settings.game, []
    if settings.path is None:
        return game, []
    folder = settings.path.parent

    def load(what: str, span: Span, read: Callable[[], tuple[_Part, ...]]) -> tuple[_Part, ...]:
        try:
            return read()
        except (UnreadableError, OSError, ValueError) as error:
            fault, hint = fault_of(error)
            faults.append(BAD_SETTING.at(span, f"the {what} {fault}", hint=hint))
            return ()

    if settings.introduction:
        text, place = settings.introduction
        read = partial(_blocks, text, lambda written, _: pictures(written, place))
        game = replace(game, introduction=load("introduction", place, read))
    pages = [
        load(f"page `{written}`", span, partial(_page, written, folder, pictures))
        for written, span in settings.pages
    ]
    fonts = {
        key: load(f"font `{written}`", span, partial(_font, written, folder))
        for key, (written, span) in settings.fonts.items()
    }
    theme = replace(
        game.theme, font=fonts.get("font", ()), title_font=fonts.get("title_font", ())[:1]
    )
    return replace(game, pages=tuple(filter(None, pages)), theme=theme), faults


def _blocks(text: str, pictures: Callable[[str, int], Picture | None]) -> tuple[Block, ...]:
    from matrixc.readers.pages import read_markdown  # Most games need not wait for it.

    return read_markdown(text, pictures)


def _page(written: str, folder: Path, pictures: Pictures) -> tuple[Block, ...]:
    """Return a page's blocks, of which the first is its title."""
    path = find_inside(written, folder)
    if path.suffix.lower() not in PAGE_SUFFIXES:
        raise UnreadableError("is not Markdown", "save it as plain text, in a `.md` file")
    version_of(path, limits.PAGE_BYTES, "split it into several pages")
    try:
        formats.refuse_unsupported(data := path.read_bytes())
        lines = split_lines(decode(data)[0])
    except UnreadableError as error:
        raise UnreadableError("is not plain text", "save it as plain text, in UTF-8") from error
    source = Source(str(folder / path.relative_to(real_path(folder))), lines)

    def picture(named: str, number: int) -> Picture | None:
        line = source.lines[number - 1]
        start, length = (line.index(named), len(named)) if named in line else (0, len(line))
        return pictures(named, Span(source, number, start + 1, number, start + length + 1))

    blocks = _blocks("\n".join(source.lines), picture)
    if not blocks:
        raise UnreadableError("is empty", "write something in it, or take it out of `pages`")
    if any(each.tag == "h1" for each in blocks[:2]):
        return blocks
    if blocks[0].tag == "h2" and sum(each.tag in ("h1", "h2") for each in blocks) == 1:
        return (replace(blocks[0], tag="h1"), *blocks[1:])
    name = path.stem.replace("-", " ").replace("_", " ")
    return (Block("h1", (Run(name[:1].upper() + name[1:]),)), *blocks)


def _font(written: str, folder: Path) -> tuple[Face, ...]:
    """Return the face in a file, and then its bold and italics if their files are beside it."""
    path = find_inside(written, folder)
    regular = _face(path)
    family = [
        each
        for each in _faces_beside(path, folder)
        if (each.family, each.stretch) == (regular.family, regular.stretch)
    ]

    def nearest(weight: int, is_italic: bool) -> Face:
        return min(
            [regular, *family], key=lambda it: (it.is_italic != is_italic, abs(it.weight - weight))
        )

    return tuple(dict.fromkeys([regular, *(nearest(*wanted) for wanted in _OTHER_FACES)]))


def _faces_beside(path: Path, folder: Path) -> Iterator[Face]:
    for other in sorted(path.parent.iterdir()):
        is_alike = other.name[:3].lower() == path.name[:3].lower()
        if is_alike and other.suffix.lower() in FONT_SUFFIXES and is_inside(other, folder):
            with suppress(UnreadableError, OSError):
                yield _face(other)


def _face(path: Path) -> Face:
    face = _read_face(path, version_of(path, limits.FONT_BYTES, "choose a smaller font"))
    if face is None:
        raise UnreadableError(
            "is damaged, or is not a TrueType or OpenType font", "use its `.ttf` or `.otf` file"
        )
    return face


@lru_cache(maxsize=64)
def _read_face(path: Path, version: object) -> Face | None:
    from matrixc.output.fonts import face_of  # Most games need not wait for Typst.

    return face_of(path.read_bytes())
