"""Fonts for PDFs. The machine's own are used only for letters that the bundled font lacks."""

import hashlib
import json
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from string import printable
from tempfile import TemporaryDirectory

import fontpkg_fira_sans_condensed as fira
import typst

from matrixc.core.game import Face

FAMILY = "Fira Sans"
"""Typst drops `Condensed` from the name of a family."""

_PROBE = b'#text(font: sys.inputs.font, json(bytes(sys.inputs.letters)).join(" "))'


Faces = tuple[Face, ...]
"""The fonts of a game's theme."""


def face_of(data: bytes) -> Face | None:
    """Return the face in a font's file, if Typst can print with it."""
    with TemporaryDirectory() as folder:
        Path(folder, "font.ttf").write_bytes(data)
        fonts = typst.Fonts(False, False, [folder])
        if not (found := fonts.fonts()):
            return None
        info = found[0]
        try:
            probe = typst.Compiler(_PROBE, font_paths=fonts)
            probe.compile(sys_inputs={"letters": json.dumps([*printable]), "font": info.family})
        except typst.TypstError:
            return None
    digest = hashlib.sha256(data).hexdigest()[:32]
    return Face(data, digest, info.family, info.weight, info.stretch, info.style != "normal")


def needs_system_fonts(text: str, own: Faces = ()) -> bool:
    """Return whether `text` has a letter that the bundled font and the game's own lack."""
    return not _can_draw(_non_ascii_letters(text), own, system=False)


def fonts_for(text: str, own: Faces = (), *, names_fonts: bool = False) -> typst.Fonts:
    """Return the fonts with which to set `text`, which as an SVG may name the machine's own."""
    return _fonts(own, system=names_fonts or needs_system_fonts(text, own))[0]


def undrawable(text: str, own: Faces = ()) -> list[str]:
    """Return the letters that no font has, which Typst would silently print as empty boxes."""
    return _missing_letters(_non_ascii_letters(text), own) if needs_system_fonts(text, own) else []


def _missing_letters(letters: str, own: Faces) -> list[str]:
    """Find the letters that no font has, by halving the list."""
    if _can_draw(letters, own, system=True):
        return []
    if not (half := len(letters) // 2):
        return [letters]
    return _missing_letters(letters[:half], own) + _missing_letters(letters[half:], own)


def _non_ascii_letters(text: str) -> str:
    visible = (char for char in set(text) if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return "".join(sorted(char for char in visible if not char.isascii() and not char.isspace()))


@lru_cache(maxsize=4096)
def _can_draw(letters: str, own: Faces, *, system: bool) -> bool:
    if not letters:
        return True
    probe = typst.Compiler(_PROBE, font_paths=_fonts(own, system=system)[0])
    try:
        # PDF/A forbids the empty box, so asking for PDF/A makes Typst report a missing letter.
        inputs = {"letters": json.dumps(list(letters)), "font": FAMILY}
        probe.compile(sys_inputs=inputs, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True


@cache
def _fonts(own: Faces, *, system: bool) -> tuple[typst.Fonts, object]:
    """Return the fonts, and the folder of the game's own, which lasts as long as it is held."""
    # Typst takes whole folders, and the author's may hold other fonts.
    folder = TemporaryDirectory(ignore_cleanup_errors=True) if own else None
    paths = [Path(folder.name)] if folder else []
    for face in own:
        (paths[0] / f"{face.digest}.ttf").write_bytes(face.data)
    return typst.Fonts(
        include_system_fonts=system, font_paths=[*paths, fira.ROOT / "files"]
    ), folder
