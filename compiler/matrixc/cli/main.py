"""The `matrixc` command: finds the subcommand, and turns every failure into a message."""

import errno
import gc
import os
import sys

import click

from matrixc.cli import console
from matrixc.cli.group import LazyGroup
from matrixc.core.errors import MatrixcError, SourceError, UsageError

_SECTIONS = {
    "Writing": {
        "new": "Start a new character, or a new game.",
        "import": "Turn a PDF, Word file, spreadsheet or paste into sheets.",
        "lint": "Check sheets and cards for mistakes.",
        "explain": "Say what a check means, or list them all.",
        "show": "Show how a sheet was read, with each row's chance.",
        "fmt": "Line up the tables in .sheet and .cards files.",
        "upgrade": "Have older sheets play as they did.",
        "build": "Compile to Python tables, charts, web pages and PDFs.",
        "serve": "Preview sheets and cards in the browser, as you save them.",
        "lsp": "Run the language server for an editor.",
    },
    "Matrix matches": {
        "play": "Play a match and tell its story.",
        "odds": "Work out who wins, and how long matches last.",
        "simulate": "Play many matches, and compare them with the odds.",
        "balance": "Find edits that make a character, or a whole roster, fair.",
    },
    "Fight Dice": {"fight": "Play, simulate and solve Fight Dice."},
}


@click.group(
    cls=LazyGroup,
    package="matrixc.cli",
    sections=_SECTIONS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="matrixc", message="matrixc %(version)s")
def matrixc() -> None:
    """Check, print, play and balance characters for tabletop dice duels.

    \b
    Example:
      matrixc new Nova
      matrixc play nova jayman
    """


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit code."""
    try:
        code = matrixc.main(arguments, "matrixc", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 130
    except MatrixcError as error:
        if isinstance(error, SourceError):
            console.report(error.diagnostics)
        console.error(error.message, error.hint)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if _is_closed_pipe(error):
            # Python flushes once more as it exits, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        console.error(f"{error.filename or 'output'}: {error.strerror or error}")
        return 2
    return code if isinstance(code, int) else 0


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument, which unlike a bad path names no file."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def run() -> None:
    # Syntax trees are many small objects with no cycles; sweeping them often is a tenth of `lint`.
    gc.set_threshold(100_000)
    # Our matrices are small, and a pool of BLAS threads spends longer waiting than working.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    console.prepare_streams()
    code = main()
    gc.freeze()  # Nor is there any point in sweeping them on the way out.
    sys.exit(code)
