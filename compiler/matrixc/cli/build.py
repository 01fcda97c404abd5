"""`matrixc build`: tables, charts, pages and PDFs."""

from fnmatch import fnmatchcase
from pathlib import Path

import click

from matrixc.cli import console, options
from matrixc.core.errors import UsageError
from matrixc.core.game import PAPERS
from matrixc.core.prose import counted, listed
from matrixc.output.formats import FORMATS, TTS_FOLDER, USUAL_FORMATS
from matrixc.output.tabletop.tts import LOCAL_ONLY, web_address
from matrixc.project.build import Built, Request, build, compare
from matrixc.project.find import default_folder
from matrixc.project.load import require_something
from matrixc.project.lookup.characters import load_paths_and_names
from matrixc.project.output_folder import State

_NEXT_STEPS = {
    "Open {} to see them": ["index.html"],
    "To play at a table, print {}": ["booklet.pdf", "game-night.pdf", "*/print-and-play.pdf"],
    "In Tabletop Simulator, load {}": [f"{TTS_FOLDER}/*.json"],
    "In VirtualTabletop.io, add {}": ["*.vtt"],
}


@click.command()
@options.paths
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    type=click.Path(path_type=Path, readable=False),
    default="generated",
    show_default=True,
    help="Where the files go.",
)
@click.option(
    "--to",
    metavar="FORMATS",
    multiple=True,
    help=f"Some of {','.join(FORMATS)}.  [default: {','.join(USUAL_FORMATS)}]",
)
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    help=f"The size of the PDFs' pages.  [default: as in matrixc.toml, or {PAPERS[0]}]",
)
@click.option("--bleed", is_flag=True, help="Give cards a margin for a print shop to cut off.")
@click.option(
    "--image-url",
    metavar="URL",
    help=f"With `--to tts`, where you will host the folder {TTS_FOLDER}.",
)
@click.option("--check", is_flag=True, help="Write nothing; fail if any file is out of date.")
@click.option(
    "--force", is_flag=True, help="Replace files that matrixc did not make, keeping copies."
)
def command(
    paths: tuple[str, ...],
    output: Path,
    to: tuple[str, ...],
    paper: str | None,
    bleed: bool,
    image_url: str | None,
    check: bool,
    force: bool,
) -> int:
    """Compile to Python tables, charts, web pages and PDFs.

    PATH is a file, a folder or a character's name. With none, it is ./sheets if there is one, or
    else the current folder.

    The PDFs include a booklet and, for three or more characters, a game night's bracket. `tts` is
    for Tabletop Simulator, and `vtt` for VirtualTabletop.io.

    \b
    Example:
      matrixc build sheets/
      matrixc build nova.sheet jayman --to pdf --paper a4
    """
    formats = _formats(to)
    if image_url is not None and "tts" not in formats:
        raise UsageError("--image-url is only for Tabletop Simulator", "add `--to tts`")
    address = "" if image_url is None else web_address(image_url)
    paths = paths or (str(default_folder()),)
    with console.progress("Checking"):
        project, sources = load_paths_and_names(paths)
    require_something(project)
    console.report(project.diagnostics)
    for note in project.notes:
        console.note(note)
    if len(project.games) > 1:
        console.note(f"these files are of several games; the build follows {project.settings.path}")
    request = Request(project, sources, output, formats, paper, bleed, address)
    for note in request.cast.notes:
        console.note(note)
    if check:
        return _check(request)
    with console.progress("Building") as progress:
        built = build(request, progress, force=force)
    _warn(built, output)
    if "tts" in formats and not address:
        console.note(
            f"{LOCAL_ONLY}; host {output / TTS_FOLDER} on the web, "
            "and give its address with --image-url"
        )
    _summarise(built, request)
    return 0


def _formats(typed: tuple[str, ...]) -> frozenset[str]:
    names = [name.lstrip(".") for name in ",".join(typed).lower().replace(",", " ").split()]
    choices = f"choose from {listed(FORMATS)}, as in `--to html,pdf`"
    if typed and not names:
        raise UsageError("--to names no format", choices)
    for name in names:
        if name not in FORMATS:
            raise UsageError(f"there is no format called `{name}`", choices)
    return frozenset(names or USUAL_FORMATS)


def _check(request: Request) -> int:
    with console.progress("Comparing"):
        states = compare(request)
    wrong = {path: state for path, state in states.items() if state is not State.FRESH}
    for path, state in wrong.items():
        label = console.style(f"{state.value:<9}", fg="yellow", bold=True)
        console.echo(f"{label} {console.style(str(request.into / path))}")
    where = console.style(str(request.into))
    if wrong:
        console.echo(
            f"{len(wrong):,} of {counted(len(states), 'file')} in {where} out of date;"
            " build again without --check"
        )
    else:
        console.echo(f"{counted(len(states), 'file')} in {where}, all up to date")
    return 1 if wrong else 0


def _warn(built: Built, into: Path) -> None:
    for path, copy in built.copies.items():
        console.warn(f"{into / path} held someone's own work, which is now in {copy}")
    for path in built.abandoned:
        console.warn(
            f"{into / path} is no longer built, but it has been edited, so it stays",
            "delete it if you do not need it",
        )
    if built.left_out:
        console.note(
            f"the index, `play.html` and the books hold only what was just built, and no longer "
            f"{listed(built.left_out, most=4)}; build all the paths together, or use -o"
        )
    if built.undrawable:
        letters = sorted({letter for found in built.undrawable.values() for letter in found})
        console.warn(
            f"no font on this machine can draw {listed(f'{x} (U+{ord(x):04X})' for x in letters)};"
            f" see the empty boxes in {listed(built.undrawable, most=4)}",
            "install a font that has them, such as one of the free Noto fonts, and build again",
        )


def _summarise(built: Built, request: Request) -> None:
    for path in built.removed:
        console.echo(console.style(f"Removed {request.into / path}, whose source is gone"))
    for copy in built.set_aside:
        console.echo(console.style(f"Set aside {copy}, whose source is gone"))
    if built.set_aside:
        console.echo(console.style(f"To get a sheet back: matrixc import {built.set_aside[0]}"))
    where = console.style(str(request.into))
    if built.written:
        rest = f"; {len(built.unchanged):,} already up to date" if built.unchanged else ""
        console.echo(f"Built {counted(len(built.written), 'file')} in {where}{rest}")
    else:
        console.echo(f"{counted(len(built.unchanged), 'file')} in {where}, all up to date")
    for advice, patterns in _NEXT_STEPS.items():
        found = [path for each in patterns for path in built.written if fnmatchcase(path, each)]
        if found:
            console.echo(
                console.style(advice.format(listed(str(request.into / it) for it in found)))
            )
