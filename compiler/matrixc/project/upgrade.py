"""Keeps older sheets playing as they did, by an `// allow:` for each error that one lifts."""

from matrixc.core.checks import SYNTAX
from matrixc.core.diagnostics import Diagnostic
from matrixc.matrix.allowing import allowance
from matrixc.matrix.compile import Sheet
from matrixc.matrix.syntax import ALLOWED_ERRORS
from matrixc.project.edit import rewrite
from matrixc.project.project import Project
from matrixc.readers import formats
from matrixc.readers.read import STDIN, read_text


def upgrade(project: Project) -> tuple[list[Diagnostic], list[str]]:
    """Rewrite every sheet that needs it, or none. Return the errors lifted, and what to import."""
    lifted, notes, changes = [], [], []
    for sheet in (each for each in project.sheets if any(map(allowance, each.diagnostics))):
        source = sheet.document.source
        is_text = source.path != STDIN and not formats.is_document(source.path)
        new, found = _upgraded(sheet) if is_text else (sheet, [])
        # Within a quoted cell or markup, a comment lifts nothing, and may spoil what is there.
        is_lifted = not any(map(allowance, new.diagnostics))
        if is_lifted and _syntax_errors(new) <= _syntax_errors(sheet):
            changes.append((source, "\n".join(new.document.source.lines)))
            lifted += found
        else:
            notes.append(
                f"{source.path} cannot take comments: `matrixc import` it, and upgrade that"
            )
    rewrite(changes)
    return lifted, notes


def _upgraded(sheet: Sheet) -> tuple[Sheet, list[Diagnostic]]:
    """Return a sheet with an `// allow:` for each error that one lifts, and those errors."""
    lifted: list[Diagnostic] = []
    # One error can hide another, but only one of another check.
    for _ in ALLOWED_ERRORS:
        fixes = {fix: found for found in sheet.diagnostics if (fix := allowance(found))}
        if not fixes:
            break
        lines = list(sheet.document.source.lines)
        for _, (_, number, column, *_), comment in sorted(fixes, key=lambda at: -at.span.column):
            line = lines[number - 1]
            lines[number - 1] = line[: column - 1] + comment + line[column - 1 :]
        lifted += fixes.values()
        sheet = sheet.entries[0].redraft(read_text("\n".join(lines), sheet.document.source.path))
    return sheet, lifted


def _syntax_errors(sheet: Sheet) -> int:
    return sum(found.code == SYNTAX.code for found in sheet.diagnostics)
