"""Loading a Lark grammar.

Working out a grammar's LALR tables takes longer than checking six characters, so Lark caches them.
It makes the cache again if it is damaged or out of date, and does without if it cannot be written.
"""

import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lark import Lark, Transformer
from platformdirs import user_cache_path

from matrixc.core.bundled import bundled


def load_grammar(
    name: str, starts: Sequence[str], transformer: Transformer[Any, Any] | None = None
) -> Lark:
    """Return an LALR parser for `grammar/NAME.lark`."""
    path = bundled("grammar") / f"{name}.lark"
    return Lark.open(
        str(path), parser="lalr", start=list(starts), transformer=transformer, cache=_cache(path)
    )


def _cache(grammar: Path) -> str | bool:
    """Return the path of a grammar's cache file, or False if the user has no cache folder."""
    # Lark's `cache=True` would unpickle from a folder that other users can write to.
    with suppress(OSError, RuntimeError):
        chosen = os.getenv("MATRIXC_CACHE_DIR")
        folder = Path(chosen).absolute() if chosen else user_cache_path("matrixc", appauthor=False)
        # With no home, the path starts with a bare `~`, which would mean the current folder.
        if folder.is_absolute():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Each installation has its own file, as Lark checks imported grammars by their paths.
            return str(folder / f"{grammar.stem}-{zlib.crc32(bytes(grammar)):08x}.pickle")
    return False
