"""How long work reports on itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[int, int], None]
"""Called with how much is done, and the total. It may raise an exception to stop the work."""

_SECONDS_TO_JUDGE, _LONG_SECONDS = 0.5, 2
_watcher: ContextVar[tuple[Progress, int, int] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(progress: Progress | None) -> Iterator[None]:
    """Send the reports of a block to `progress`, if one is given, however deep they are made."""
    token = _watcher.set((progress, 0, 1) if progress else _watcher.get())
    try:
        yield
    finally:
        _watcher.reset(token)


def report(done: int, total: int) -> None:
    if watcher := _watcher.get():
        _watcher.set((watcher[0], done, total))
        tick()


def tick() -> None:
    """Repeat the last report, in the midst of a long step."""
    if watcher := _watcher.get():
        progress, done, total = watcher
        progress(done, total)


def is_long(seconds: float, done: int, total: int) -> bool:
    """Return whether work that has come so far in so many seconds has a few more to go."""
    return seconds > _SECONDS_TO_JUDGE and seconds * (total - done) > _LONG_SECONDS * max(done, 1)
