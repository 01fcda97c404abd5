"""A person at the keyboard: the questions put to them, and what their answers mean.

They may be sharing the keyboard with others.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from getpass import getpass
from typing import NamedTuple, assert_never

import click

from matrixc.cli import console
from matrixc.cli.fight.screen import Screen
from matrixc.core.errors import UsageError
from matrixc.core.names import match_name
from matrixc.core.prose import counted, listed, shortened
from matrixc.core.text import pad, printable, width
from matrixc.fight.arena import Hex
from matrixc.fight.commentary import aim_question, enemy_facts, offer
from matrixc.fight.effects import Box, spelled
from matrixc.fight.narrate import names, subject, with_effects
from matrixc.fight.rules.bonuses import bonus, wielded
from matrixc.fight.rules.choices import (
    Accept,
    Aim,
    Allocate,
    Choice,
    Discard,
    MoveTo,
    Pass,
    Phase,
    Play,
    Prepare,
    Strike,
)
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.rules.view import View
from matrixc.fight.tables import DeckCard
from matrixc.fight.ways import ways

_NUMBER = re.compile("[0-9]{1,6}")
_NOTHING = ("", "none", "no", "n", "pass")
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
            except UsageError as error:
                message = f"{error.message[0].upper()}{error.message[1:]}: {error.hint}."
                self._screen.say(f"  {message}", fg="yellow")

    def _read(self, view: View, prompt: str, *, hidden: bool = False) -> str:
        err, at_keyboard = self._screen.err, sys.stdin.isatty()
        name = console.style(f"> {names(view.setup)[view.seat]}", fg=self._screen.colour(view.seat))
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
        """Switch to a second screen, which leaves no trace in the terminal's history."""
        if self._screen.last_to_look != view.seat:
            others = [seat for seat in view.setup.seats if seat != view.seat]
            they_look = subject(view.setup, others, "looks", "look")
            they_look = they_look if len(others) == 1 else "the others look"
            self._read(view, f"press Enter to see your cards once {they_look} away.")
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
        elif _hexes(view):
            self._draw(view)
        elif view.phase is Phase.FIGHT:
            for number, way in enumerate(strikes(view), start=1):
                weapon = way.weapon if isinstance(way, Strike) else None
                about = with_effects(weapon) if weapon else strike_name(way)
                left = view.uses_left(view.seat).get(weapon.name) if weapon else None
                self._screen.say(f"    {number}  {about}{f': {left} left' if left else ''}")
        elif view.phase is Phase.AIM:
            for number, seat in enumerate(_enemies(view), start=1):
                name = names(view.setup)[seat]
                self._screen.say(f"    {number}  {name}: {enemy_facts(view, seat)}")

    def _show_hand(self, view: View, *, whole: bool) -> None:
        """List the hand. Only the cards that can be chosen now have numbers."""
        room = max((width(card.name) for card in view.hand), default=0)
        for number, card in enumerate(sorted_hand(view), start=1):
            now = view.choice_for(card) is not None
            about = f"{pad(card.name, room)}  {card.place:9}  {spelled(card.effects)}"
            if now or whole or self._is_watched:
                self._screen.say(f"    {number if now else ' '}  {about}", dim=not now)

    def _show_table(self, view: View) -> None:
        self._draw(view)
        for seat, seen in enumerate(view.fighters):
            if not seen.pool:
                self._screen.say(f"  {names(view.setup)[seat]}: knocked out", dim=True)
                continue
            facts = [counted(seen.pool, "die", "dice"), *(c.adjective for c in seen.conditions)]
            if view.setup.advanced:
                facts.append(f"{seen.hand_size} in hand, {seen.deck_size} in the deck")
                facts += [f"a card on {box.title()}" for box in seen.boxes]
                won = view.results.count(view.setup.seats.side_of[seat])
                facts.append(f"{counted(won, 'duel')} won")
            self._screen.say(f"  {names(view.setup)[seat]}: {', '.join(facts)}")
            for name, left in view.uses_left(seat).items():
                self._screen.say(f"    {name}: {counted(left, 'use')} left", dim=True)
            for note in view.in_play(seat):
                self._screen.say(f"    {note}", dim=True)
            for source, effect in view.ifs_holding(seat):
                self._screen.say(f"    {source}, this turn: {effect.unguarded}", dim=True)
        if view.phase in _ABOUT_CARDS or not self._is_watched:
            self._show_hand(view, whole=True)

    def _draw(self, view: View) -> None:
        hexes = [each.hex if each.pool else OFF_THE_BOARD for each in view.fighters]
        self._screen.draw(hexes, _hexes(view))
        self._show_ways(view)

    def _show_ways(self, view: View) -> None:
        """List the moves on which something would happen, each with its way."""
        labels, every = view.setup.arena.labels, ways(view)
        eventful = {at: way for at, way in every.items() if way.cost}
        for at, way in eventful.items():
            steps = " > ".join(labels[step] for step in (view.me.hex, *way.hexes))
            self._screen.say(f"    To {labels[at]} ({steps}): {way.cost}")
        if 0 < len(eventful) < len(every):
            self._screen.say("    Nothing happens on the way to any other hex.", dim=True)


def _read_unseen(prompt: str) -> str:
    """Read a line as `readline` does, without echoing it."""
    try:
        return getpass(prompt) + "\n"
    except EOFError:
        return ""


# Questions and answers


class Question(NamedTuple):
    prompt: str
    read: Callable[[View, str], Choice]
    """Gives a legal choice, or raises a `UsageError` that says what to type instead."""


def question(view: View) -> Question:
    assert view.phase is not None, "a player is asked only when there is a choice to make"
    match view.phase:
        case Phase.START:
            return Question(f"start on which hex? (Enter for {_middle(view)})", _start)
        case Phase.DISCARD:
            return Question("discard which card?", _discard)
        case Phase.PREPARE:
            return Question("lay which cards face down? (Enter for none)", _prepare)
        case Phase.ALLOCATE:
            dice = counted(view.me.pool, "die", "dice")
            return Question(f"split {dice} as Move Attack Block{_bonuses(view)}:", _allocate)
        case Phase.SET:
            return Question("play a card for the Set? (Enter for none)", _play)
        case Phase.GO:
            return Question("play a companion or a Go card? (Enter for none)", _play)
        case Phase.MOVE:
            return Question("move to which hex? (Enter to stay)", _move)
        case Phase.FIGHT:
            verb = "attack" if view.in_contact else "shoot"
            return Question(f"{verb} with what? (Enter for 1)", _strike)
        case Phase.AIM:
            return Question(f"{aim_question(view)} (Enter for 1)", _aim)
        case Phase.MAY:
            card = next(choice for choice in view.options if isinstance(choice, Accept))
            if card.hex is not None:
                return Question(f"{offer(view, card)}? (Enter for {_middle(view)})", _start)
            return Question(
                f"{card.source}: {offer(view, card)}. Do so? (y, or Enter for no)", _accept
            )
        case _:
            assert_never(view.phase)


def sorted_hand(view: View) -> list[DeckCard]:
    """Return the hand in the order in which its cards are numbered."""
    return sorted(view.hand, key=lambda card: (card.place, card.name))


def strikes(view: View) -> list[Strike | Pass]:
    """Return the ways to attack in the order in which they are numbered, most dice first."""
    armed = [
        (-bonus([e for _, e in wielded(view.me, choice.weapon)], Box.ATTACK), number, choice)
        for number, choice in enumerate(view.options)
        if isinstance(choice, Strike) and choice.weapon
    ]
    return [*(choice for *_, choice in sorted(armed)), Strike() if view.in_contact else Pass()]


def strike_name(choice: Strike | Pass) -> str:
    if isinstance(choice, Pass):
        return "Hold fire"
    return choice.weapon.name if choice.weapon else "Fists"


def _hexes(view: View) -> dict[Hex, Choice]:
    """Return the choices that are a hex, in reading order."""
    choices = () if view.phase is Phase.ALLOCATE else view.options
    found = {e.hex: e for e in choices if isinstance(e, MoveTo | Accept) and e.hex is not None}
    return {at: found[at] for at in sorted(found)}


def _labels(view: View) -> list[str]:
    return [view.setup.arena.labels[at] for at in _hexes(view)]


def _middle(view: View) -> str:
    return _labels(view)[(len(view.options) - 1) // 2]


def _start(view: View, typed: str) -> Choice:
    return _move(view, typed or _middle(view))


def _move(view: View, typed: str) -> Choice:
    label = "".join(typed.lower().split())
    if view.phase is Phase.MOVE and label in ("", "stay"):
        return MoveTo(view.me.hex)
    if label not in _labels(view):
        hint = f"choose {listed(_labels(view), 'or', most=14)}"
        raise UsageError(f"`{shortened(typed)}` is not a hex that you can reach", hint)
    return _hexes(view)[view.setup.arena.hex_labelled[label]]


def _bonuses(view: View) -> str:
    extras = [f"{dice:+} {box}" for box, dice in view.bonuses.items() if dice]
    return f" (you have {', '.join(extras)})" if extras else ""


def _allocate(view: View, typed: str) -> Allocate:
    """Read an allocation. No message repeats the numbers, which are secret even when wrong."""
    words = re.sub("[,/;]", " ", typed).split()
    third = view.me.pool // 3
    example = f"as in `{third} {view.me.pool - 2 * third} {third}`"
    if len(words) != 3 or not all(map(_NUMBER.fullmatch, words)):
        raise UsageError("type three numbers", f"the dice for Move, Attack and Block, {example}")
    choice = Allocate(*map(int, words))
    if choice not in view.options:
        raise UsageError("that is too many dice", f"use at most {view.me.pool} in all, {example}")
    return choice


def _accept(view: View, typed: str) -> Choice:
    if typed.lower() not in (*_NOTHING, "y", "yes"):
        raise UsageError(f"`{shortened(typed)}` is not an answer", "type y or n")
    return Pass() if typed.lower() in _NOTHING else view.options[0]


def _discard(view: View, typed: str) -> Discard:
    return Discard(_card(view, typed))


def _play(view: View, typed: str) -> Play | Pass:
    return Pass() if typed.lower() in _NOTHING else Play(_card(view, typed))


def _prepare(view: View, typed: str) -> Prepare:
    numbers = typed.replace(",", " ").split()
    words = numbers if all(map(_NUMBER.fullmatch, numbers)) else typed.split(",")
    cards = [] if typed.lower() in _NOTHING else [_card(view, word.strip()) for word in words]
    if (choice := view.laying(cards)) is not None:
        return choice
    raise UsageError("two of those go in the same box", "lay one card at most on each box")


def _card(view: View, typed: str) -> DeckCard:
    hand = sorted_hand(view)
    card = hand[_picked(typed, [card.name for card in hand], "card")]
    if view.choice_for(card) is None:
        raise UsageError("that card cannot be played now", "choose one that has a number")
    return card


def _strike(view: View, typed: str) -> Strike | Pass:
    offered = strikes(view)
    return offered[_picked(typed or "1", [strike_name(way) for way in offered], "weapon")]


def _aim(view: View, typed: str) -> Choice:
    enemies = [names(view.setup)[seat] for seat in _enemies(view)]
    return Aim(_enemies(view)[_picked(typed or "1", enemies, "enemy in reach")])


def _enemies(view: View) -> list[int]:
    return sorted(choice.seat for choice in view.options if isinstance(choice, Aim))


def _picked(typed: str, names: Sequence[str], kind: str) -> int:
    if _NUMBER.fullmatch(typed) and 1 <= int(typed) <= len(names):
        return int(typed) - 1
    name = match_name(typed, dict.fromkeys(names), kind)
    if name is None:
        raise UsageError(f"you have no such {kind}", "type its number, or the start of its name")
    return names.index(name)
