"""`matrixc lsp`: the language server, for an editor to start."""

import sys

import click

from matrixc.cli import console


@click.command("lsp")
@click.option("--stdio", is_flag=True, help="Has no effect; some editors always pass it.")
def command(stdio: bool) -> int:
    """Run the language server for an editor.

    It speaks the Language Server Protocol on standard input and output. Your editor starts it.

    \b
    Example:
      matrixc lsp
    """
    # Loading the server would add a third of a second to `matrixc --help`.
    from matrixc.lsp.features import serve

    if sys.stdin.isatty():
        console.echo("This command is for an editor to start. Press Ctrl+C to leave.", err=True)
    return serve()
