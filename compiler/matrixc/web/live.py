"""Telling the open pages of each save."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Thread

from matrixc.web.preview import Preview
from matrixc.web.watch import follow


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
        """Server-sent events: the version now, and then each new one."""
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
