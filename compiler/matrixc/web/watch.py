"""Noticing saves."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event

import watchfiles

from matrixc.web.preview import Preview

# An editor's save is several steps. It is taken to be over after this long without another.
_QUIET_MS = 40
_LONGEST_WAIT_MS = 300
_SECONDS_BETWEEN_LOOKS = 1
_REST_PER_SECOND_OF_WORK = 20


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
    """The paths that have been touched; none, after a quiet second."""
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
