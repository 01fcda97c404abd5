"""Finding and loading the pictures that sheets, cards and `matrixc.toml` name."""

import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from matrixc.core.bundled import bundled
from matrixc.core.diagnostics import Check, Diagnostic, Severity, is_allowed
from matrixc.core.files import real_path, write_whole
from matrixc.core.game import DEFAULT_GAME, Game, Picture
from matrixc.core.names import name_key
from matrixc.core.source import Span
from matrixc.project.assets import fault_of, find_inside, version_of
from matrixc.project.book import load_book
from matrixc.project.project import Project, by_name
from matrixc.project.settings import find_settings, load_settings
from matrixc.readers import limits
from matrixc.readers.errors import UnreadableError


class Placement(NamedTuple):
    """A place in which pictures are printed."""

    pixels: tuple[int, int]
    """The most that it needs, at 300 dpi."""
    inches: tuple[float, float]
    """The room in which a picture is shown whole."""


COVER = Placement((2550, 3508), (8.5, 7.5))
PORTRAIT = Placement((900, 900), (2.6, 2))
CARD = Placement((825, 1125), (2.5, 1.6))
BACK = Placement((825, 1125), (2.5, 3.5))
# A picture on an author's page is printed smaller if it has few pixels, so none is too small.
ON_PAGE = Placement((2100, 2700), (1e-3, 1e-3))
_LEAST_DPI = 120

BAD_PICTURE = Check(
    "bad-picture",
    Severity.WARNING,
    finds="A picture that is missing, damaged, too large, or outside the game's folder.",
    why="It is left out, and the rest is built. Pictures are PNG, JPEG, WebP, GIF or SVG. They "
    "must be in the game's folder, so that a sheet from someone else cannot copy your files into "
    "a book.",
)
SMALL_PICTURE = Check(
    "small-picture",
    Severity.WARNING,
    finds="A picture with too few pixels to print well.",
    why=f"It is still used, but below {_LEAST_DPI} dots to the inch it looks blurred on paper. To "
    "keep it without the warning, end its line with `// allow: small-picture`, after a `#` in "
    "`matrixc.toml`.",
)


@dataclass(frozen=True, slots=True)
class Artwork:
    """A project's pictures, without those that could not be loaded."""

    game: Game = DEFAULT_GAME
    """The settings, with their pictures, pages and fonts."""
    portraits: Mapping[str, Picture] = field(default_factory=dict)
    """By the character's name."""
    art: Mapping[str, Picture] = field(default_factory=dict)
    """By the keys of `CompiledCards.art`."""
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def card_game(self) -> Game:
        """Return the settings for cards. The bundled title and author are the Matrix game's."""
        game, ours = self.game, load_settings(bundled("sheets")).game
        is_ours = (game.title, game.by) == (ours.title, ours.by)
        return replace(game, title="", version="", by="") if is_ours else game


def load_artwork(project: Project, only: str | None = None) -> Artwork:
    """Load the pictures that a project names, or `only` those that one of its files names."""
    faults: list[Diagnostic] = []

    def load(written: str, span: Span, place: Placement) -> Picture | None:
        if only not in (None, span.source.path):
            return None
        beside = Path(span.source.path).parent
        found = load_picture(written, span, place.pixels, _game_folder(beside, project), beside)
        if isinstance(found, Picture):
            faults.extend(_check_size(found, written, span, place))
            return found
        faults.append(found)
        return None

    named = project.settings.pictures
    cover = load(*named["cover"], COVER) if "cover" in named else None
    back = load(*named["back"], BACK) if "back" in named else None
    # Of two characters with one name, the first is the original, and the one that is shown.
    originals = by_name(project.entries)
    portraits = {
        entry.name: found
        for entry in project.entries
        if (path := entry.portrait) and (found := load(path.text, path.span, PORTRAIT))
        if originals[name_key(entry.name)] is entry
    }
    on_cards = project.cards.art.items() if project.cards else ()
    art = {key: found for key, name in on_cards if (found := load(name.text, name.span, CARD))}
    game, unread = load_book(project.settings, partial(load, place=ON_PAGE))
    return Artwork(replace(game, cover=cover, back=back), portraits, art, (*unread, *faults))


def bring_picture(written: str, span: Span, project: Project, folder: Path) -> str:
    """Return a picture's path from `folder`, copying it there if need be. No file is replaced."""
    beside = Path(span.source.path).parent
    game, folder = _game_folder(beside, project), real_path(folder)
    if not isinstance(load_picture(written, span, CARD.pixels, game, beside), Picture):
        return written
    path = find_inside(written, game, beside)
    if not path.is_relative_to(folder):
        picture, first = path.read_bytes(), folder / path.relative_to(real_path(game))
        names = chain([first], (first.with_stem(f"{first.stem}-{n}") for n in count(2)))
        path = next(
            each
            for each in names
            if not os.path.lexists(each) or (each.is_file() and each.read_bytes() == picture)
        )
        if not path.exists():
            write_whole(path, picture)
    return path.relative_to(folder).as_posix()


def _check_size(
    picture: Picture, written: str, span: Span, place: Placement
) -> Iterator[Diagnostic]:
    dpi = max(picture.width / place.inches[0], picture.height / place.inches[1])
    line = span.source.lines[span.line - 1 : span.line]
    if dpi < _LEAST_DPI and not is_allowed(SMALL_PICTURE.code, line):
        width, height = (math.ceil(n * _LEAST_DPI / dpi) for n in (picture.width, picture.height))
        yield SMALL_PICTURE.at(
            span,
            f"the picture `{written}` is too small to print well",
            label=f"{picture.width:,} by {picture.height:,} pixels",
            hint=f"use a copy of at least {width:,} by {height:,} pixels, or an SVG",
        )


def _game_folder(beside: Path, project: Project) -> Path:
    """Return the folder of `matrixc.toml`, or else the one that was asked for, or else `beside`."""
    settings = find_settings(beside)
    asked_for = (folder for folder in project.folders if beside.is_relative_to(folder))
    return settings.parent if settings else next(asked_for, beside)


def load_picture(
    written: str, span: Span, size: tuple[int, int], folder: Path, beside: Path | None = None
) -> Picture | Diagnostic:
    """Return the picture at a path as an author wrote it, or a warning that says why not.

    The path starts from the folder `beside`, or failing that from the game's `folder`.
    """
    try:
        path = find_inside(written, folder, beside)
        version = version_of(path, limits.PICTURE_BYTES, "scale it down, or save it as JPEG")
        found = _read(path, size, version)
        if isinstance(found, Picture):
            return found
        fault, hint = found
    except (UnreadableError, OSError, ValueError) as error:
        fault, hint = fault_of(error)
    return BAD_PICTURE.at(span, f"the picture `{written}` {fault}", hint=hint, label="left out")


@lru_cache(maxsize=512)
def _read(path: Path, size: tuple[int, int], version: object) -> Picture | tuple[str, str]:
    """Return a picture, or its fault and the remedy. It is read once for each `version`."""
    # Most games have no picture, and checking them need not load Pillow and Typst.
    from matrixc.output.raster import draw_svg
    from matrixc.readers.picture import read_picture

    try:
        return read_picture(path.read_bytes(), size, draw_svg)
    except UnreadableError as error:
        return error.message, error.hint
