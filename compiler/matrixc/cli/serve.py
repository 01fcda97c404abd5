"""`matrixc serve`: the live preview."""

import webbrowser
from pathlib import Path
from threading import Thread

import click

from matrixc.cli import console
from matrixc.core.errors import UsageError
from matrixc.project.find import default_folder, find_files

_USUAL_PORT = 8626
_NEXT_PORTS_TRIED = 10


@click.command("serve")
@click.argument("path", required=False, type=click.Path(allow_dash=True))
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    help=f"Where to listen; 0 for any free port.  [default: {_USUAL_PORT}, or the next free]",
)
@click.option("--no-open", is_flag=True, help="Print the address, but do not open a browser.")
def command(path: str | None, port: int | None, no_open: bool) -> None:
    """Preview sheets and cards in the browser, as you save them.

    PATH is a folder or one file: ./sheets if there is one, or else the current folder. The
    preview is for this computer only. It changes your files only if you apply edits from
    its Balance page, or undo them.

    \b
    Example:
      matrixc serve
      matrixc serve nova.sheet --port 9000
    """
    watched = _watched(path)
    # Loading the server would add a quarter of a second to `matrixc --help`.
    from matrixc.web.preview import Preview
    from matrixc.web.server import Server, listen

    def ready(address: str) -> None:
        console.echo(
            f"Previewing {console.style(str(watched), bold=True)} at {address}\n"
            "Save a file to see it change. Press Ctrl-C to stop."
        )
        if not no_open:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    usual = [*range(_USUAL_PORT, _USUAL_PORT + _NEXT_PORTS_TRIED), 0]
    with listen(usual if port is None else [port]) as listener:
        with console.progress("Reading", logged=False):
            preview = Preview(watched)
        Server(preview, ready).run_until_stopped(listener)


def _watched(path: str | None) -> Path:
    if path is None:
        return default_folder()
    if Path(path) == Path("-"):
        raise UsageError("standard input cannot be watched", "name a folder or a file")
    find_files([path])  # Refuses a path that is not there, with a guess at what was meant.
    return Path(path)
