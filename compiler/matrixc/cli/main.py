"""The `matrixc` command: finds the subcommand, and turns every failure into a message."""

import os
import sys
from importlib import import_module

import click

from matrixc.cli import console
from matrixc.core.errors import MatrixcError, SourceError, UsageError
from matrixc.core.names import unknown_name

# Each is `command` in the module of its name, which loads only when asked for.
_SECTIONS = {
    "Writing": ("new", "import", "lint", "explain", "show", "fmt", "build", "serve", "lsp"),
    "Matrix matches": ("play", "odds", "simulate", "balance"),
    "Fight Dice": ("fight",),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.list_commands(ctx):
            return _load(cmd_name)
        if ctx.resilient_parsing:
            return None
        raise unknown_name(cmd_name, self.list_commands(ctx), "command")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{n:8}", _load(n).get_short_help_str(66)) for n in names])


def _load(name: str) -> click.Command:
    module = "import_" if name == "import" else name
    command: click.Command = import_module(f"matrixc.cli.{module}").command
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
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
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        console.error(f"{error.filename or 'output'}: {error.strerror or error}")
        return 2
    return code if isinstance(code, int) else 0


def run() -> None:
    console.prepare_streams()
    sys.exit(main())
