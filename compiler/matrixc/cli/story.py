"""Tells a Matrix match in the terminal, and asks its players for their dice and choices."""

import sys
from collections.abc import Collection
from contextlib import suppress

import click

from matrixc.cli import console
from matrixc.core.errors import UsageError
from matrixc.core.game import ModeNames
from matrixc.matrix import narrate, remarks, replies
from matrixc.matrix.effects import Action
from matrixc.matrix.play import Event, Match, Player, Side, run
from matrixc.matrix.program import Pause
from matrixc.matrix.replies import Reply

_ACTION_COLOURS = {Action.WIN: "green", Action.KILL: "green", Action.LOSE: "red"}
_SIDE_COLOURS = {"first": "cyan", "second": "magenta"}


class Story:
    """Prints a match, turn by turn. Make it before the match is played."""

    def __init__(self, match: Match, names: ModeNames, seed: int | None, *, err: bool) -> None:
        self._match, self._names, self._seed, self._err = match, names, seed, err
        self._narrator = narrate.Narrator(match)
        self._holdings = {side: narrate.holdings(match, side) for side in match.fighters}
        self._turn, self._indent = 0, ""

    def tell(self) -> None:
        self._begin()
        self._end()

    def tell_live(self, computer: Player, people: Collection[Side]) -> None:
        """Play the match. A person is asked for all the dice, and for the choices of `people`."""

        def player(pause: Pause) -> Reply | None:
            self._catch_up()
            self._announce(self._match.to_roll, self._match.turn)
            if pause.question and self._match.waiting_for not in people:
                return computer(pause)
            if cell := self._match.row_ahead:
                self._say(f"    As it stands: {cell}", dim=True)
            return self._ask(pause, computer)

        self._begin()
        self._say("Press Enter to roll, or type what your own dice show. Type q to stop.", dim=True)
        list(run(self._match, player))
        self._end()

    def _begin(self) -> None:
        seed = "" if self._seed is None else f" (seed {self._seed})"
        self._say(narrate.opening(self._match, self._names) + seed, bold=True)
        for side, held in self._holdings.items():
            name = narrate.fighter(self._match, side)
            if held:
                self._say(f"{name} starts with {held}.")
            for note in self._match.fighters[side].notes:
                self._say(f"{name} has a rule that is left to the players: {note}")

    def _catch_up(self) -> None:
        for line in self._narrator.news():
            self._announce(line.by, line.turn)
            if line.event:
                self._row(line.event)
            elif line.kind == "rule":
                self._say(f"  {line.text}", dim=True)
            else:
                self._say(self._indent + line.text, fg="yellow")

    def _announce(self, side: Side, turn: int) -> None:
        if turn != self._turn:
            self._turn, self._indent = turn, "    "
            self._say("")
            name = narrate.fighter(self._match, side)
            self._say(f"Turn {turn}: {name}", fg=_SIDE_COLOURS[side], bold=True)

    def _row(self, event: Event) -> None:
        colour = _ACTION_COLOURS.get(event.action) if event.paid else None
        action = console.style(
            event.outcome.orders, fg=colour, bold=bool(colour), dim=not event.paid or None
        )
        text = console.style(f"{event.text} – ") if event.text else ""
        roll = narrate.roll(self._match, event)
        console.echo(f"  {console.style(roll, dim=True)}  {text}{action}", err=self._err)
        if self._match.is_basic:
            self._indent = " " * (len(roll) + 4)

    def _end(self) -> None:
        self._catch_up()
        self._say("")
        self._say(narrate.ending(self._match), bold=True)

    def _say(self, text: str, **look: object) -> None:
        console.echo(console.style(text, **look), err=self._err)

    def _ask(self, pause: Pause, dice: Player) -> Reply | None:
        while (typed := self._input(self._prompt(pause))) not in ("q", "quit"):
            if not typed and pause.dice:
                return dice(pause)
            fits = 0
            with suppress(UsageError):
                reply = replies.read_reply(typed)
                if (fits := len(replies.entries(pause, reply))) == 1:
                    return reply
            self._say(f"  {_what_to_type(pause, needs_faces=fits > 1)}")
        return None

    def _prompt(self, pause: Pause) -> str:
        match, side = self._match, self._match.waiting_for
        if pause.question:
            held = narrate.holdings(match, side)
            name = narrate.fighter(match, side) + f" ({held})" * bool(held)
            return f"{name}: {remarks.question(pause)} (y/n)"
        return narrate.fill(
            match, side, f"Roll {replies.dice_label(pause)}{remarks.purpose(pause)}:"
        )

    def _input(self, prompt: str) -> str:
        click.echo(console.style(f"  {prompt} "), nl=False, err=self._err)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            click.echo(err=self._err)
        return line.strip().lower() if line else "q"


def _what_to_type(pause: Pause, *, needs_faces: bool) -> str:
    if pause.question:
        return "Type y for yes, or n for no."
    if needs_faces:
        return f"It matters how they fell: type each die, as in {replies.example_faces(pause)}."
    return f"Type a number from {replies.results_in_words(pause)}, or just press Enter."
