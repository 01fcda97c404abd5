"""Rendering a diagnostic as text, with the author's lines quoted and underlined."""

from collections.abc import Callable, Iterator
from typing import Literal

from matrixc.core.diagnostics import Diagnostic, Label
from matrixc.core.source import Span
from matrixc.core.text import printable, width

Role = Literal["error", "warning", "message", "frame", "help"]
Paint = Callable[[str, Role], str]

_WIDEST_QUOTE = 110


def _unpainted(text: str, role: Role) -> str:
    return text


def render(diagnostic: Diagnostic, paint: Paint = _unpainted) -> str:
    """Return a diagnostic as text. `paint` colours every piece but the quoted source."""
    role: Role = diagnostic.severity.value
    primary = Label(diagnostic.span, diagnostic.label)
    here = [label for label in diagnostic.related if label.span.source is primary.span.source]
    elsewhere = [label for label in diagnostic.related if label not in here]
    margin = " " * max(len(str(label.span.line)) for label in (primary, *diagnostic.related))

    def section(arrow: str, place: Span, labels: list[Label]) -> Iterator[str]:
        where = printable(f"{place.source.path}:{place.line}:{place.column}")
        yield f"{margin}{paint(arrow, 'frame')} {where}"
        quotable = [label for label in labels if label.span.line <= len(label.span.source.lines)]
        if not quotable:
            return
        rule = paint(f"{margin} |", "frame")
        yield rule
        for label in sorted(quotable, key=lambda label: (label.span.line, label.span.column)):
            text, indent, length = _quote(label.span)
            number = paint(f"{label.span.line:>{len(margin)}} |", "frame")
            marks = ("^" if label is primary else "-") * length
            note = printable(f"{marks} {label.text}".rstrip())
            yield f"{number} {text}".rstrip()
            yield f"{rule} {' ' * indent}{paint(note, role if label is primary else 'frame')}"
        yield rule

    title = paint(f"{diagnostic.severity}[{diagnostic.code}]", role)
    lines = [title + paint(f": {printable(diagnostic.message)}", "message")]
    lines += section("-->", primary.span, [primary, *here])
    for label in elsewhere:
        lines += section(":::", label.span, [label])
    if diagnostic.hint:
        first, *rest = map(printable, diagnostic.hint.split("\n"))
        lines += [f"{paint('help', 'help')}: {first}", *(f"      {line}" for line in rest)]
    return "\n".join(lines)


def _quote(span: Span) -> tuple[str, int, int]:
    """Return a span's first line, cut to fit, with the indent and length of its underline."""
    line = span.source.lines[span.line - 1]
    marked = span.text
    before, after = line[: span.column - 1], line[span.column - 1 + len(marked) :]
    if len(line) > _WIDEST_QUOTE:
        third = _WIDEST_QUOTE // 3
        before = before if len(before) <= third else "..." + before[-third:]
        marked = marked if len(marked) <= third else f"{marked[:third]}..."
        after = after if len(after) <= third else after[:third] + "..."
    before, marked, after = (
        printable(part.replace("\t", "    ")) for part in (before, marked, after)
    )
    return before + marked + after, width(before), max(1, width(marked))
