"""A group of commands that loads only the one that runs, so that each starts fast."""

from collections.abc import Mapping
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from matrixc.core.names import unknown_name


class LazyGroup(click.Group):
    """Each command is `command` in the module of its name in `package`.

    Each of the `sections` has its commands' summaries by name, so that help loads none of them.
    """

    def __init__(
        self, package: str, sections: Mapping[str, Mapping[str, str]], **rest: Any
    ) -> None:
        super().__init__(**rest)
        self._package = package
        self._sections = sections

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in self._sections.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.list_commands(ctx):
            module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
            command: click.Command = import_module(f"{self._package}.{module}").command
            return command
        if ctx.resilient_parsing:
            return None
        raise unknown_name(cmd_name, self.list_commands(ctx), "command")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, summaries in self._sections.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:8}", text) for name, text in summaries.items()])
