"""The fonts of our PDFs: our own, and this machine's only for letters that ours lack."""

import json
import unicodedata
from functools import cache, lru_cache

import fontpkg_fira_sans_condensed as fira
import typst

FAMILY = "Fira Sans"
"""Typst drops `Condensed` from the name of a family."""

_PROBE = f'#text(font: "{FAMILY}", json(bytes(sys.inputs.letters)).join(" "))'.encode()


def needs_system_fonts(text: str) -> bool:
    return not _can_draw(_unusual(text), system=False)


def fonts_for(text: str) -> typst.Fonts:
    return _fonts(system=needs_system_fonts(text))


def undrawable(text: str) -> list[str]:
    """The letters of `text` that no font has. Typst would print empty boxes and say nothing."""
    return _failing(_unusual(text)) if needs_system_fonts(text) else []


def _failing(letters: str) -> list[str]:
    if _can_draw(letters, system=True):
        return []
    half = len(letters) // 2
    return _failing(letters[:half]) + _failing(letters[half:]) if half else [letters]


def _unusual(text: str) -> str:
    visible = (char for char in set(text) if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return "".join(sorted(char for char in visible if not char.isascii() and not char.isspace()))


@lru_cache(maxsize=4096)
def _can_draw(letters: str, *, system: bool) -> bool:
    if not letters:
        return True
    probe = typst.Compiler(_PROBE, font_paths=_fonts(system=system))
    try:
        # PDF/A forbids the empty box, so asking for it makes Typst tell.
        probe.compile(
            sys_inputs={"letters": json.dumps(list(letters))}, pdf_standards="a-2b", timestamp=0
        )
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True


@cache
def _fonts(*, system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=[fira.ROOT / "files"])
