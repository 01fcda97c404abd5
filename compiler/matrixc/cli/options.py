"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from matrixc.matrix.tables import Mode

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _mode(_context: click.Context, _option: click.Parameter, friendly: bool) -> "Mode":
    from matrixc.matrix.tables import Mode  # `fight hits` takes less time than loading this.

    return Mode.FRIEND if friendly else Mode.ENEMY


paths = click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(allow_dash=True))

sheets = click.option(
    "--sheets",
    metavar="PATH",
    type=click.Path(),
    help="Look names up here instead of in ./sheets.",
)

mode = click.option(
    "--friend/--enemy",
    "mode",
    default=False,
    callback=_mode,
    help="A match between friends, or between enemies (the default).",
)

against = click.option(
    "--against",
    metavar="PATH",
    multiple=True,
    help="Opponents: a folder, file or name; may be repeated. "
    "By default, your game's roster, or else ./sheets and the bundled characters.",
)

seed = click.option(
    "--seed", metavar="N", type=click.IntRange(min=0), help="The same seed gives the same dice."
)

sheet_folder = click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="Where to write.  [default: sheets]",
)

force = click.option("--force", is_flag=True, help="Replace a sheet that is already there.")


def output_format(*others: str) -> Callable[[_Command], _Command]:
    """Return the `--format` option, with `text` as the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["text", *others], case_sensitive=False),
        default="text",
        help="How to print the result.",
    )
