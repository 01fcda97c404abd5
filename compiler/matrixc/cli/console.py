"""Printing: results to standard output, everything else to standard error."""

from __future__ import annotations

import codecs
import io
import json
import os
import sys
import threading
import time
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.progress import Progress
from matrixc.core.report import Role, render
from matrixc.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_COLOURS = {"error": "red", "warning": "yellow", "frame": "bright_blue", "help": "cyan"}
_PLAIN_SIGNS = {"–": "-", "—": "-", "→": ">", "·": "-", "…": "...", "±": "+/-", "█": "#"}
_SECONDS_BEFORE_PROGRESS = 0.5
_SECONDS_BETWEEN_COUNTS = 1.0


def prepare_streams() -> None:
    """Set up colour and encodings. One that is not UTF-8 shows the nearest thing to a character."""
    codecs.register_error("matrixc", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding(), errors="matrixc")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _encoding() -> str | None:
    """Return the output's encoding, or None to keep Python's choice.

    On Windows, that is a code page for redirected output, in which a name may be all `?`.
    """
    return "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    plain = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _PLAIN_SIGNS.get(char) or plain or "?", error.start + 1


def in_colour(*, err: bool = False) -> bool:
    stream = sys.stderr if err else sys.stdout
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def style(text: str, **look: Any) -> str:
    """Return one line of anyone's text, made safe and styled as by `click.style`."""
    return click.style(printable(text), **look) if look else printable(text)


def echo(text: str = "", *, err: bool = False) -> None:
    """Print our own text. Users' text must come through `style` or `printable`."""
    click.echo(text, err=err, color=in_colour(err=err))


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def paint(text: str, role: Role) -> str:
    return click.style(text, fg=_COLOURS.get(role), bold=True)


def report(diagnostics: Iterable[Diagnostic], *, err: bool = True) -> None:
    for diagnostic in diagnostics:
        echo(render(diagnostic, paint) + "\n", err=err)


def tell(news: Diagnostic | str) -> None:
    """Print a warning or a note from a lookup."""
    if isinstance(news, str):
        note(news)
    else:
        report([news])


def error(message: str, hint: str = "") -> None:
    _remark("error", "error", message, hint)


def warn(message: str, hint: str = "") -> None:
    _remark("warning", "warning", message, hint)


def note(message: str) -> None:
    _remark("note", "frame", message, "")


def _remark(title: str, role: Role, message: str, hint: str) -> None:
    echo(f"{paint(title, role)}: {printable(message)}", err=True)
    if hint:
        echo(f"{paint('help', 'help')}: {printable(hint)}", err=True)


def rich_console(*, err: bool = False) -> Console:
    """Return a Rich console with markup off, so that `[other turn]` stays text."""
    from rich.console import Console

    return Console(
        stderr=err,
        color_system="auto" if in_colour(err=err) else None,
        markup=False,
        emoji=False,
        highlight=False,
    )


@contextmanager
def working(doing: str, paths: Collection[str]) -> Iterator[None]:
    """Count the seconds on a terminal, once work on `paths` that has no steps has run a while."""
    started, finished = time.monotonic(), threading.Event()

    def count() -> None:
        shown = ""
        while not finished.wait(_SECONDS_BETWEEN_COUNTS):
            shown = f"{doing}... {time.monotonic() - started:.0f} s"
            click.echo(f"\r{shown}", err=True, nl=False)
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)

    if not sys.stderr.isatty() or ("-" in paths and sys.stdin.isatty()):
        yield
        return
    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        finished.set()
        counter.join()


@contextmanager
def progress(doing: str) -> Iterator[Progress]:
    """Yield a function to call with (done, total). A bar appears if the work takes long."""
    started = time.monotonic()
    with ExitStack() as stack:
        draw: Progress | None = None

        def update(done: int, total: int) -> None:
            nonlocal draw
            if draw is None and time.monotonic() - started > _SECONDS_BEFORE_PROGRESS:
                draw = _bar(doing, stack) if sys.stderr.isatty() else _log(doing)
            if draw:
                draw(done, total)

        yield update


def _bar(doing: str, stack: ExitStack) -> Progress:
    from rich import progress as bars

    bar = stack.enter_context(bars.Progress(console=rich_console(err=True), transient=True))
    task = bar.add_task(doing)
    return lambda done, total: bar.update(task, completed=done, total=total)


def _log(doing: str) -> Progress:
    """Report progress as a line every few seconds, where a bar cannot redraw itself."""
    due = time.monotonic() + 2

    def draw(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 3
            echo(f"{doing}: {done:,} of {total:,}", err=True)

    return draw
