"""Putting an edited sheet back in its file, in the form in which the file was saved."""

import re
from difflib import SequenceMatcher
from pathlib import Path

from matrixc.core.bundled import bundled
from matrixc.core.errors import UsageError
from matrixc.core.files import write_whole
from matrixc.core.source import Source
from matrixc.matrix.balance.rewrite import is_text
from matrixc.matrix.compile import Entry
from matrixc.readers.errors import UnreadableError
from matrixc.readers.read import STDIN
from matrixc.readers.text import decode, split_lines

_LINE_END = re.compile(r"\r\n?|\n")


def require_writable(entry: Entry, *, is_own: bool) -> None:
    """`is_own`: the author named its file, or has it among their sheets."""
    path = entry.document.source.path
    if path == STDIN:
        raise UsageError(
            "--write cannot change standard input", "save the sheet in a file, and name the file"
        )
    if not is_text(path):
        raise UsageError(
            f"--write cannot change {path}, which is not a text file",
            f"make a sheet of it with `matrixc import {path}`, and balance that",
        )
    if not is_own or _is_installed(Path(path)):
        raise UsageError(
            f"--write cannot change {entry.name}, whose sheet is part of matrixc",
            f"make your own copy with `matrixc new NAME --from {entry.name}`, and balance that",
        )


def _is_installed(path: Path) -> bool:
    """An installed package holds its sheets; a checkout's are beside it, and are its owner's."""
    folder = bundled("sheets")
    return (folder.parent / "__init__.py").exists() and path.resolve().is_relative_to(folder)


def save(source: Source, sheet: str) -> None:
    path = Path(source.path)
    changed = UsageError(f"{path} changed while it was being balanced", "run the command again")
    try:
        text, form = decode(path.read_bytes())
    except UnreadableError:
        raise changed from None
    if split_lines(text) != list(source.lines):
        raise changed
    write_whole(path, form.encode(_with_line_ends(text, split_lines(sheet), form.newline)))


def _with_line_ends(old_text: str, new: list[str], newline: str) -> str:
    """Lines keep their own ends, however mixed, and the file ends as it did."""
    old, ends = split_lines(old_text), _LINE_END.findall(old_text)
    new_ends = [newline] * len(new)
    for _, was, was_end, now, now_end in SequenceMatcher(None, old, new).get_opcodes():
        kept = ends[was:was_end][: now_end - now]
        new_ends[now : now + len(kept)] = kept
    last_line_start = sum(map(len, old[:-1] + ends[: len(old) - 1]))
    new_ends[-1] = old_text[last_line_start + len(old[-1]) :]
    return "".join(line + end for line, end in zip(new, new_ends, strict=True))
