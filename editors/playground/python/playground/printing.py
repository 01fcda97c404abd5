"""The PDFs of a whole game, as `matrixc build` makes them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.errors import UsageError
from matrixc.core.prose import listed
from matrixc.project.find import find_files
from matrixc.project.load import all_diagnostics, read_project
from playground.waiting import patiently


async def make(path: str) -> dict[str, object]:
    """Return the file that a build would write at `path`."""
    from matrixc.project.build import Request, products

    here = Path()
    project = read_project([here])
    require_no_errors(await patiently(partial(all_diagnostics, project)))
    request = Request(project, [here], here, frozenset(["pdf"]))
    for product in await patiently(partial(products, request, ())):
        if product.path == path:
            content = await patiently(product.make)
            return {"name": Path(path).name, "content": content, "note": missing_letters()}
    raise UsageError("this game has nothing to put in that PDF yet", "add some with New")


def require_no_errors(faults: Iterable[Diagnostic]) -> None:
    errors = (found for found in faults if found.severity is Severity.ERROR)
    if broken := sorted({found.path for found in errors}):
        raise UsageError(f"there are errors in {listed(broken, most=5)}", "mend them first")


def missing_letters() -> str | None:
    """Return a warning if the game has letters that print as boxes, for want of other fonts."""
    from matrixc.output.fonts import undrawable

    paths = [*(file.path for file in find_files([Path()]).files), *Path().glob("*.toml")]
    if letters := undrawable("".join(path.read_text(encoding="utf-8") for path in paths)):
        return (
            f"The playground's font lacks {listed(letters, most=8)}, so a PDF shows boxes instead. "
            "To use your computer's fonts, download the zip and build it with matrixc."
        )
    return None
