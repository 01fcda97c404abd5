"""A person at the keyboard, who may be sharing it with the opponent."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass

import click

from matrixc.cli import console
from matrixc.cli.fight.questions import question, sorted_hand, strike_name, strikes, usable
from matrixc.cli.fight.screen import SEAT_COLOURS, Screen
from matrixc.core.errors import UsageError
from matrixc.core.prose import counted
from matrixc.core.text import pad, printable, width
from matrixc.fight.narrate import names, with_effects
from matrixc.fight.rules.choices import Choice, MoveTo, Phase, Strike
from matrixc.fight.rules.view import View

_ABOUT_CARDS = (Phase.DISCARD, Phase.PREPARE, Phase.SET, Phase.GO)


class WalkedAwayError(Exception):
    """The player typed `q`, or the input ended."""


class Human:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._is_watched = screen.setup.discreet

    def choose(self, view: View) -> Choice:
        if self._is_watched and view.phase in _ABOUT_CARDS and sys.stdin.isatty():
            with self._in_private(view):
                return self._ask(view)
        return self._ask(view)

    def _ask(self, view: View) -> Choice:
        prompt, read = question(view)
        self._show_options(view)
        hidden = self._is_watched and view.phase is Phase.ALLOCATE
        while True:
            typed = self._read(view, prompt, hidden=hidden)
            if typed == "?":
                self._show_table(view)
                continue
            try:
                return read(view, typed)
            except UsageError as slip:
                message = f"{slip.message[0].upper()}{slip.message[1:]}: {slip.hint}."
                self._screen.say(f"  {message}", fg="yellow")

    def _read(self, view: View, prompt: str, *, hidden: bool = False) -> str:
        err, at_keyboard = self._screen.err, sys.stdin.isatty()
        name = console.style(f"> {names(view.setup)[view.seat]}", fg=SEAT_COLOURS[view.seat])
        unseen = " (typing is hidden)" if hidden and at_keyboard else ""
        text = f"{name}, {printable(prompt)}{unseen} "
        if unseen:
            line = _read_unseen(click.unstyle(text))
        else:
            click.echo(text, nl=False, err=err, color=console.in_colour(err=err))
            line = sys.stdin.readline()
        if not (line and at_keyboard):
            console.echo(err=err)
        if not line or line.strip().lower() in ("q", "quit"):
            raise WalkedAwayError
        return line.strip()

    @contextmanager
    def _in_private(self, view: View) -> Iterator[None]:
        """A second screen, which leaves no trace in the terminal's history."""
        if self._screen.last_to_look != view.seat:
            other = names(view.setup)[1 - view.seat]
            self._read(view, f"press Enter to see your cards once {other} looks away.")
        self._screen.last_to_look = view.seat
        terminal = console.rich_console(err=self._screen.err)
        switched = not terminal.is_dumb_terminal and terminal.set_alt_screen(True)
        try:
            self._screen.recap()
            yield
        finally:
            if switched:
                terminal.set_alt_screen(False)
            elif terminal.is_terminal:
                self._screen.say("\n" * terminal.height)

    def _show_options(self, view: View) -> None:
        if view.phase in _ABOUT_CARDS:
            self._show_hand(view, whole=view.phase in (Phase.DISCARD, Phase.PREPARE))
        elif view.phase in (Phase.START, Phase.MOVE):
            self._draw(view)
        elif view.phase is Phase.FIGHT:
            for number, way in enumerate(strikes(view), start=1):
                weapon = way.weapon if isinstance(way, Strike) else None
                self._screen.say(
                    f"    {number}  {with_effects(weapon) if weapon else strike_name(way)}"
                )

    def _show_hand(self, view: View, *, whole: bool) -> None:
        """Only the cards that can be chosen now have their numbers."""
        room = max((width(card.name) for card in view.hand), default=0)
        for number, card in enumerate(sorted_hand(view), start=1):
            now = usable(view, card)
            about = f"{pad(card.name, room)}  {card.place:9}  {', '.join(map(str, card.effects))}"
            if now or whole or self._is_watched:
                self._screen.say(f"    {number if now else ' '}  {about}", dim=not now)

    def _show_table(self, view: View) -> None:
        self._draw(view)
        for seat, side in sorted([(view.seat, view.me), (1 - view.seat, view.other)]):
            facts = [counted(side.pool, "die", "dice"), *(c.adjective for c in side.conditions)]
            if view.setup.advanced:
                facts.append(f"{side.hand_size} in hand, {side.deck_size} in the deck")
                facts += [f"a card on {box.title()}" for box in side.boxes]
                facts.append(f"{counted(view.results.count(seat), 'duel')} won")
            self._screen.say(f"  {names(view.setup)[seat]}: {', '.join(facts)}")
        if view.phase in _ABOUT_CARDS or not self._is_watched:
            self._show_hand(view, whole=True)

    def _draw(self, view: View) -> None:
        hexes = [view.me.hex, view.other.hex]
        choices = {choice.hex for choice in view.options if isinstance(choice, MoveTo)}
        self._screen.draw(hexes[::-1] if view.seat else hexes, choices)


def _read_unseen(prompt: str) -> str:
    """As `readline`: empty only at the end of input. The prompt appears once echo is off."""
    try:
        return getpass(prompt) + "\n"
    except EOFError:
        return ""
