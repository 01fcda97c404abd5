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
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import click

from matrixc.core.diagnostics import Diagnostic
from matrixc.core.progress import Progress, is_long, watched
from matrixc.core.report import Role, render
from matrixc.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_COLOURS = {"error": "red", "warning": "yellow", "frame": "bright_blue", "help": "cyan"}
_PLAIN_SIGNS = {"–": "-", "—": "-", "→": ">", "·": "-", "…": "...", "±": "+/-", "█": "#"}
_SECONDS_BEFORE_PROGRESS = 0.5
_SECONDS_BETWEEN_LINES = 2.0
_SECONDS_A_FRAME = 0.1
_SECONDS_TO_ESTIMATE, _SECONDS_TO_REFINE = 1.0, 0.2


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
def progress(
    doing: str, meanwhile: Callable[[float], list[str]] | None = None, *, logged: bool = True
) -> Iterator[Progress]:
    """Yield a function to call with (done, total). A bar appears if the work takes long.

    Off a terminal, a line is `logged` now and then instead. If the end is far off, `meanwhile` is
    given some seconds in which to make lines to show until then.
    """
    work = _Work(doing, meanwhile)
    is_typing = "-" in sys.argv and sys.stdin.isatty()
    show = work.draw if sys.stderr.isatty() else work.log if logged else None
    # With a thread of its own, no long step of the work is a silence.
    thread = threading.Thread(target=None if is_typing else show, daemon=True)
    thread.start()
    try:
        with watched(work.update):
            yield work.update
    finally:
        work.finished.set()
        thread.join()


@dataclass
class _Work:
    doing: str
    meanwhile: Callable[[float], list[str]] | None
    so_far: tuple[int, int] = 0, 0
    started: float = field(default_factory=time.monotonic)
    finished: threading.Event = field(default_factory=threading.Event)

    def update(self, done: int, total: int) -> None:
        self.so_far = done, total

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def draw(self) -> None:
        if self.finished.wait(_SECONDS_BEFORE_PROGRESS):
            return
        from rich import progress as bars
        from rich.console import Group
        from rich.live import Live
        from rich.text import Text

        columns = *bars.Progress.get_default_columns()[:3], bars.TimeElapsedColumn()
        bar = bars.Progress(*columns, console=rich_console(err=True), get_time=time.monotonic)
        task, lines, due = bar.add_task(self.doing, total=None), list[str](), 0.0
        bar.tasks[0].start_time = self.started
        with Live(bar, console=bar.console, transient=True, redirect_stdout=False) as live:
            while not self.finished.wait(_SECONDS_A_FRAME):
                done, total = self.so_far
                bar.update(task, completed=done, total=total if total > 1 else None)
                if self.meanwhile and self.seconds > due and (lines or self._is_long):
                    lines = self.meanwhile(_SECONDS_TO_REFINE if lines else _SECONDS_TO_ESTIMATE)
                    live.update(Group(bar, *map(Text.from_ansi, lines)), refresh=True)
                    due = self.seconds + _SECONDS_BETWEEN_LINES

    def log(self) -> None:
        due = _SECONDS_BETWEEN_LINES
        while not self.finished.wait(_SECONDS_A_FRAME):
            if self.meanwhile and self._is_long:
                lines, self.meanwhile = self.meanwhile(_SECONDS_TO_ESTIMATE), None
                for line in lines:
                    echo(line, err=True)
            if self.seconds > due:
                done, total = self.so_far
                state = f"{done:,} of {total:,}, after " * (total > 1)
                echo(f"{self.doing}: {state}{self.seconds:.0f} s", err=True)
                due = self.seconds + _SECONDS_BETWEEN_LINES

    @property
    def _is_long(self) -> bool:
        return is_long(self.seconds, *self.so_far)
