"""Wording numbers and lists for people to read."""

import re
from collections.abc import Iterable
from typing import SupportsFloat

# The first pattern that ends a word gives its singular.
_SINGULARS = (
    (r"(ss|us|is|\b(?:chaos|ethos|pathos|gas|bias|canvas|lens|news|series|species|\ws))", r"\1"),
    (r"(kni|wi|\bli)ves", r"\1fe"),
    (r"(el|hal|cal|wol|ar|lea|loa|hoo|thie)ves", r"\1f"),
    (r"(\b\w|cook|zomb|brown|pix|calor|mov|gen|smooth|vegg)ies", r"\1ie"),
    (r"ies", "y"),
    (r"(\baxe|pickaxe|\bache|cache|stache|headache)s", r"\1"),
    (r"(ss|x|zz|ch|sh|bonus|virus|cactus|\bbus|lens|ato|hero|echo|pedo)es", r"\1"),
    (r"\bdice", "die"),
    (r"\bmice", "mouse"),
    (r"\b(t|f)ee(th|t)", r"\1oo\2"),
    (r"(?<!')s", ""),
)


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, such as `1 row` or `1,200 rows`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def singular(name: str) -> str:
    """Return an English name for one of a thing: `Knife`, `Bag of Gold`, or `Health` as it is."""
    head = re.split(r"(?i) of ", name)[0]
    for ending, one in _SINGULARS:
        said, found = re.subn(f"{ending}$", one, head, flags=re.IGNORECASE)
        if found:
            cased = "".join(
                b.upper() if a.isupper() else b for a, b in zip(head, said, strict=False)
            )
            return cased + said[len(head) :] + name[len(head) :]
    return name


def listed(items: Iterable[object], last: str = "and", most: int = 8) -> str:
    """Join items as in `a, b and c`, cutting a long list short."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """Format a chance as a percentage, never rounding it to 0% or 100%."""
    value = 100 * float(chance)
    step = 10.0**-places
    if 0 < value <= step / 2:
        return f"<{step:.{places}f}%"
    if value >= 100 - step / 2 and chance != 1:
        return f">{100 - step:.{places}f}%"
    return f"{value:.{places}f}%"


def shortened(text: str, length: int = 40) -> str:
    """Cut text down to `length` characters, ending it with `...` if it was longer."""
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."
