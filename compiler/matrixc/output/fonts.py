"""Fonts for PDFs. The machine's own are used only for letters that the bundled font lacks."""

import json
import unicodedata
from functools import cache, lru_cache

import fontpkg_fira_sans_condensed as fira
import typst

FAMILY = "Fira Sans"
"""Typst drops `Condensed` from the name of a family."""

_PROBE = f'#text(font: "{FAMILY}", json(bytes(sys.inputs.letters)).join(" "))'.encode()


def needs_system_fonts(text: str) -> bool:
    """Return whether `text` has a letter that the bundled font lacks."""
    return not _can_draw(_non_ascii_letters(text), system=False)


def fonts_for(text: str, *, names_fonts: bool = False) -> typst.Fonts:
    """Return the fonts with which to set `text`, which as an SVG may name the machine's own."""
    return _fonts(system=names_fonts or needs_system_fonts(text))


def undrawable(text: str) -> list[str]:
    """Return the letters that no font has, which Typst would silently print as empty boxes."""
    return _missing_letters(_non_ascii_letters(text)) if needs_system_fonts(text) else []


def _missing_letters(letters: str) -> list[str]:
    """Find the letters that no font has, by halving the list."""
    if _can_draw(letters, system=True):
        return []
    half = len(letters) // 2
    return (
        _missing_letters(letters[:half]) + _missing_letters(letters[half:]) if half else [letters]
    )


def _non_ascii_letters(text: str) -> str:
    visible = (char for char in set(text) if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return "".join(sorted(char for char in visible if not char.isascii() and not char.isspace()))


@lru_cache(maxsize=4096)
def _can_draw(letters: str, *, system: bool) -> bool:
    if not letters:
        return True
    probe = typst.Compiler(_PROBE, font_paths=_fonts(system=system))
    try:
        # PDF/A forbids the empty box, so asking for PDF/A makes Typst report a missing letter.
        probe.compile(
            sys_inputs={"letters": json.dumps(list(letters))}, pdf_standards="a-2b", timestamp=0
        )
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True


@cache
def _fonts(*, system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=[fira.ROOT / "files"])
