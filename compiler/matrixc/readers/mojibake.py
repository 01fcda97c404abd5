"""UTF-8 that some program took for Windows-1252, so that `é` became `Ã©`."""

import re
from collections.abc import Sequence

from matrixc.core.source import Line
from matrixc.readers.errors import UnreadableError

# Some programs use Latin-1 instead, and all do for the five bytes that Windows-1252 lacks.
_TO_BYTES = {ord(bytes([n]).decode("cp1252", "ignore") or chr(n)): n for n in range(0x80, 0xA0)}
_TAIL = "[\x80-\xbf" + "".join(map(chr, _TO_BYTES)) + "]"
_RUN = re.compile("[^\x00-\x7f]+")
# Pairs that no language writes. `IRMÃ…` is Portuguese, though, and `CAFÉ”` French.
_TELLTALE = re.compile(
    f"â[€\x80]|ï»¿|ð[Ÿ\x9f]|(?<![A-ZÀ-Þ])[Â-Å]{_TAIL}|Ã(?![’”…–—»®™\xa0]){_TAIL}"
    f"|[Î-Ñ×-Ù]{_TAIL}[Î-Ñ×-Ù]{_TAIL}|(?:[à-í]{_TAIL}{{2}}){{2}}"
)
# What is left when a byte was lost as well.
_REMNANT = re.compile("â€|(?<![A-ZÀ-Þ])Ã(?![A-Z])")
# A dash or a quote that went through the code page of a Mac, of DOS, or of Russian Windows.
_OTHER_CODE_PAGE = re.compile("‚Ä[ìîôòúù¶]|[ΓÔ]Ç[ôöÖÿ£ª]|вЂ[“”™њќ¦]")
_MOST_ROUNDS = 3


def repair(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines as they were before they were garbled. Refuses where that cannot be known."""
    unusual = "\n".join(line.text for line in lines if not line.text.isascii())
    if _OTHER_CODE_PAGE.search(unusual):
        _refuse(lines, _OTHER_CODE_PAGE)
    if not _TELLTALE.search(unusual):
        return lines
    throughout = all(_restored(run) != run for run in set(_RUN.findall(unusual)))

    def restore(run: re.Match[str]) -> str:
        certain = throughout or _TELLTALE.search(run.string, run.start(), run.end())
        return _restored(run[0]) if certain else run[0]

    repaired = [line.sub(_RUN, restore) for line in lines]
    _refuse(repaired, _REMNANT)
    return repaired


def _restored(run: str) -> str:
    for _ in range(_MOST_ROUNDS):
        try:
            run = run.translate(_TO_BYTES).encode("latin-1").decode()
        except UnicodeError:
            break
    return run


def _refuse(lines: Sequence[Line], garble: re.Pattern[str]) -> None:
    for line in lines:
        if found := garble.search(line.text):
            raise UnreadableError(
                "the text is garbled: it was saved as UTF-8, then opened in another encoding",
                "open the original as UTF-8 and copy it again, or retype the garbled letters",
                line.span(*found.span()),
            )
