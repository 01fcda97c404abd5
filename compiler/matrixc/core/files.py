"""Writing files without ever leaving half of one, and choosing safe names for them."""

import errno
import keyword
import os
import re
import signal
import stat
import threading
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from matrixc.core.errors import UsageError
from matrixc.core.prose import listed

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
# At four bytes a character, this leaves room for a suffix in a 255-byte file name.
_LONGEST_STEM = 50
_SCRATCH = ".matrixc-{}.tmp"
_LONGEST_WRITE_SECONDS = 60
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def real_path(path: str | Path) -> Path:
    """Return an absolute path with its links followed. Unlike `Path.resolve`, it never raises."""
    return Path(os.path.realpath(path))


def is_inside(path: str | Path, folder: Path) -> bool:
    return real_path(path).is_relative_to(real_path(folder))


def write_whole(path: Path, content: bytes) -> None:
    """Write all of `content` or none of it, making folders as needed."""
    with _staged(path, content) as put_in_place:
        put_in_place()


def replace_together(changes: Iterable[tuple[Path, bytes, bytes]]) -> None:
    """Change every file from its old content to its new, or leave them all as they are."""
    with _uninterrupted(), ExitStack() as scratch, ExitStack() as undo:
        # The old content is staged too, so that putting it back needs no room on the disk.
        staged = [
            [scratch.enter_context(_staged(path, content)) for content in contents]
            for path, *contents in changes
        ]
        for put_back, put_in_place in staged:
            undo.callback(put_back)
            put_in_place()
        undo.pop_all()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C, a closed terminal and a request to stop, until the block has ended."""
    # Only the main thread may handle signals, and each system has only some of these.
    is_main = threading.current_thread() is threading.main_thread()
    stops = (each for each in signal.Signals if is_main and each.name in _STOP_SIGNALS)
    with ExitStack() as resend, ExitStack() as restore:
        for stop in stops:
            old = signal.signal(stop, lambda sent, _: resend.callback(signal.raise_signal, sent))
            restore.callback(signal.signal, stop, old)
        yield


@contextmanager
def _staged(path: Path, content: bytes) -> Iterator[Callable[[], None]]:
    """Write `content` beside a file, and yield a function that puts it in the file's place."""
    # A linked file is changed where it really is, so that the link survives.
    real = real_path(path)
    scratch = real.with_name(_SCRATCH.format(os.urandom(6).hex()))

    def put_in_place() -> None:
        try:
            scratch.replace(real)
        except OSError as error:
            raise _cannot_write(path, error) from error

    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            if not os.access(real, os.W_OK):
                raise UsageError(f"{path} is read-only", "allow writing to it, then try again")
            scratch.chmod(stat.S_IMODE(real.stat().st_mode))
        yield put_in_place
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def _cannot_write(path: Path, error: OSError) -> UsageError:
    reason = error.strerror
    hint = "choose a folder that you can write to, and close the file in other programs"
    if isinstance(error, FileExistsError | NotADirectoryError):
        reason, hint = (
            "a file stands where its folder should be",
            "move it, or choose another folder",
        )
    elif error.errno in (errno.ENOSPC, errno.EDQUOT):
        hint = "free some space on that disk, or write to another, then try again"
    elif error.errno == errno.EFBIG:
        hint = "this disk or account limits a file's size; write to another"
    elif error.errno == errno.ENAMETOOLONG:
        hint = "choose a folder with a shorter path"
    return UsageError(f"cannot write {path}: {reason}", hint)


def remove_scratch_files(folder: Path) -> None:
    """Remove what `write_whole` left in a folder when it was killed, but not what it is writing."""
    for scratch in folder.glob(_SCRATCH.format("[0-9a-f]" * 12)):
        with suppress(OSError):
            if abs(time.time() - scratch.stat().st_mtime) > _LONGEST_WRITE_SECONDS:
                scratch.unlink()


def refuse_to_overwrite(paths: Iterable[Path]) -> None:
    """Raise `UsageError` if any of the paths exists."""
    if there := [path for path in paths if os.path.lexists(path)]:
        raise UsageError(
            f"{listed(there, most=4)} {'is' if len(there) == 1 else 'are'} already there, "
            "so nothing was written",
            "choose another folder with -o, or add --force to replace what is there",
        )


def file_stem(name: str) -> str:
    """Turn a name into one that suits both a file on any system and a Python module."""
    # Python normalises the names in an import statement in this way.
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).lower())
    letters = "".join(char if f"a{char}".isidentifier() else " " for char in folded)
    stem = "_".join(letters.split())[:_LONGEST_STEM].strip("_") or "unnamed"
    if not stem.isidentifier():
        return f"_{stem}"
    return f"{stem}_" if keyword.iskeyword(stem) or _WINDOWS_DEVICES.fullmatch(stem) else stem


def distinct_stems(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """Return a file stem for each name, numbered where two would be the same."""
    taken = set(reserved)
    copies: dict[str, int] = {}
    stems = []
    for name in names:
        stem = base = file_stem(name)
        while stem.casefold() in taken:
            copies[base] = copies.get(base, 1) + 1
            stem = f"{base}_{copies[base]}"
        taken.add(stem.casefold())
        stems.append(stem)
    return stems
