"""A group of commands that loads only the one that runs, so that each starts fast."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from matrixc.core.names import unknown_name


class LazyGroup(click.Group):
    """Each command is `command` in the module of its name in `package`."""

    def __init__(self, package: str, sections: Mapping[str, Sequence[str]], **rest: Any) -> None:
        super().__init__(**rest)
        self._package = package
        self._sections = sections

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in self._sections.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.list_commands(ctx):
            return self._load(cmd_name)
        if ctx.resilient_parsing:
            return None
        raise unknown_name(cmd_name, self.list_commands(ctx), "command")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in self._sections.items():
            rows = [(f"{name:8}", self._load(name).get_short_help_str(66)) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)

    def _load(self, name: str) -> click.Command:
        module = f"{name}_" if iskeyword(name) else name
        command: click.Command = import_module(f"{self._package}.{module}").command
        return command
