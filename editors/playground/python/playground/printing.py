"""The PDFs and virtual tabletops of a whole game, as `matrixc build` makes them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path, PureWindowsPath

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.errors import UsageError
from matrixc.core.prose import listed
from matrixc.output.product import Product
from matrixc.project.book import load_book
from matrixc.project.find import find_files
from matrixc.project.load import all_diagnostics, read_project
from matrixc.project.settings import load_settings
from playground.waiting import patiently


async def make(path: str) -> dict[str, object]:
    """Return the PDF that a build would write at `path`."""
    for product in await _products("pdf"):
        if product.path == path:
            content = await patiently(product.make)
            return {"name": Path(path).name, "content": content, "note": missing_letters()}
    raise UsageError("this game has too few characters or cards for it", "add some with New")


async def virtual_tabletop() -> dict[str, object]:
    (product,) = await _products("vtt")
    content = await patiently(product.make)
    return {"name": product.path, "content": content, "note": missing_letters()}


async def tabletop_simulator(place: str) -> dict[str, object]:
    """Return the folder as a zip. `place` is its web address, or its path once it is unpacked."""
    from matrixc.output.formats import TTS_FOLDER
    from matrixc.output.tabletop.tts import LOCAL_ONLY, local_address, web_address
    from matrixc.output.tabletop.vtt.archive import zipped

    folder = PureWindowsPath(place.strip('"'))  # It reads the paths of other systems too.
    is_local = bool(folder.root) and "://" not in place
    products = await _products("tts", local_address(folder) if is_local else web_address(place))
    content = zipped({each.path: await patiently(each.make) for each in products})
    note = f"{LOCAL_ONLY}." if is_local else missing_letters()
    return {"name": f"{TTS_FOLDER}.zip", "content": content, "note": note}


async def _products(format: str, image_address: str = "") -> list[Product]:
    from matrixc.project.build import Request, products

    here = Path()
    project = read_project([here])
    require_no_errors(await patiently(partial(all_diagnostics, project)))
    request = Request(project, [here], here, frozenset([format]), image_address=image_address)
    every = await patiently(partial(products, request, ()))
    if found := [each for each in every if each.format == format]:
        return found
    raise UsageError("this game has no characters or cards yet", "add some with New")


def require_no_errors(faults: Iterable[Diagnostic]) -> None:
    errors = (found for found in faults if found.severity is Severity.ERROR)
    if broken := sorted({found.path for found in errors}):
        raise UsageError(f"there are errors in {listed(broken, most=5)}", "mend them first")


def missing_letters() -> str | None:
    """Return a warning if the game has letters that print as boxes, for want of other fonts."""
    from matrixc.output.fonts import undrawable

    paths = [*(file.path for file in find_files([Path()]).files), *Path().glob("*.toml")]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    game, _ = load_book(load_settings(Path()), lambda *_: None)
    if letters := undrawable(text, game.theme.faces):
        return (
            f"The playground's font lacks {listed(letters, most=8)}, so they show as boxes. "
            "To use your computer's fonts, download the zip and build it with matrixc."
        )
    return None
