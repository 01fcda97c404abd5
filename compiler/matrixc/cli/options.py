"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

paths = click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(allow_dash=True)
)

sheets = click.option(
    "--sheets",
    metavar="PATH",
    type=click.Path(),
    help="Look names up here instead of in ./sheets.",
)

mode = click.option(
    "--friend/--enemy",
    "friendly",
    default=False,
    help="A match between friends, or between enemies (the default).",
)

seed = click.option(
    "--seed", metavar="N", type=click.IntRange(min=0), help="The same seed gives the same dice."
)

sheet_folder = click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    default="sheets",
    show_default=True,
    help="Where to write.",
)

force = click.option("--force", is_flag=True, help="Replace a sheet that is already there.")


def output_format(*others: str) -> Callable[[_Command], _Command]:
    """`--format`, with `text` as the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["text", *others], case_sensitive=False),
        default="text",
        help="How to print the result.",
    )
