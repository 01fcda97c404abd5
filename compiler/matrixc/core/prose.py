"""Wording numbers and lists for people to read."""

from collections.abc import Iterable
from typing import SupportsFloat


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, such as `1 row` or `1,200 rows`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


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
