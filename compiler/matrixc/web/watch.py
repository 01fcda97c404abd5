"""Noticing saves, and telling the open pages of each."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import watchfiles

from matrixc.web.preview import Preview

# An editor's save is several steps. It is taken to be over after this long without another.
_QUIET_MS = 40
_LONGEST_WAIT_MS = 300
_SECONDS_BETWEEN_LOOKS = 1
_REST_PER_SECOND_OF_WORK = 20


class Live:
    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._stop = Event()
        self._news = asyncio.Event()

    @property
    def closed(self) -> bool:
        return self._stop.is_set()

    @asynccontextmanager
    async def watching(self, _app: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def changed() -> None:
            if not self.closed:
                loop.call_soon_threadsafe(self._wake)

        watcher = Thread(target=follow, args=(self._preview, changed, self._stop), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            self.close()
            watcher.join(timeout=2)

    async def versions(self) -> AsyncIterator[str]:
        """Yield server-sent events: the version now, and then each new one."""
        while not self.closed:
            news = self._news
            yield f"retry: 1000\ndata: {self._preview.snapshot.version}\n\n"
            await news.wait()

    def close(self) -> None:
        """End the streams, for which the server would otherwise wait."""
        self._stop.set()
        self._wake()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()


def follow(preview: Preview, changed: Callable[[], None], stop: Event) -> None:
    """Keep the preview up to date until `stop` is set.

    The system reports no saves on some shared drives, nor in a folder that has been replaced,
    so this also looks for itself every so often.
    """
    next_look = 0.0
    while not stop.is_set():
        for touched in _reports(preview.path, stop):
            started = time.monotonic()
            if not touched and started < next_look:
                continue
            if found := _refresh(preview, touched):
                changed()
            else:
                next_look = started + _REST_PER_SECOND_OF_WORK * (time.monotonic() - started)
            if found and not touched:
                break  # The watch missed that one: set it up afresh.


def _refresh(preview: Preview, touched: Collection[Path]) -> bool:
    try:
        return preview.refresh(touched)
    except Exception:
        # A fault of ours must not leave every later save unseen.
        logging.getLogger(__name__).exception("matrixc could not preview that save")
        return False


def _reports(path: Path, stop: Event) -> Iterator[set[Path]]:
    """Yield the paths that have been touched, or none after a quiet second."""
    is_folder = path.is_dir()
    with suppress(OSError, RuntimeError):
        # A watch on a file itself would be lost when an editor saves by renaming.
        for changes in watchfiles.watch(
            (path if is_folder else path.parent).absolute(),
            watch_filter=None,
            recursive=is_folder,
            step=_QUIET_MS,
            debounce=_LONGEST_WAIT_MS,
            rust_timeout=1000 * _SECONDS_BETWEEN_LOOKS,
            yield_on_timeout=True,
            stop_event=stop,
            ignore_permission_denied=True,
        ):
            yield {Path(name) for _, name in changes}
    # The folder is gone, or the system has run out of watches.
    if not stop.wait(_SECONDS_BETWEEN_LOOKS):
        yield set()
