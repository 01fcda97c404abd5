"""A duel on the terminal: its story, and the arena whenever someone has moved."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any

from matrixc.cli import console
from matrixc.cli.fight.options import HUMAN
from matrixc.core.text import width
from matrixc.fight.arena import Hex
from matrixc.fight.drawing import Ink, Stroke, draw_arena, legend, marks
from matrixc.fight.narrate import Line, names, narrate, opening, with_effects
from matrixc.fight.rules.events import Event, TurnBegan
from matrixc.fight.rules.setup import Setup
from matrixc.fight.rules.state import OFF_THE_BOARD
from matrixc.fight.show import unplayed_rules
from matrixc.fight.verbs.pieces import ground_after

_SIDE_COLOURS = ("cyan", "magenta", "red", "bright_blue", "green", "yellow")

_INKS: dict[Ink, dict[str, Any]] = {
    "grid": {"dim": True},
    "terrain": {"fg": "yellow", "bold": True},
    "blocked": {},
    "choice": {"fg": "green"},
}


class Screen:
    """Shows what the seat `viewer` may see or, if that is None, what an onlooker may."""

    def __init__(self, setup: Setup, viewer: int | None, *, err: bool) -> None:
        self.setup = setup
        self.err = err
        self.this_turn: list[str] = []
        """The story since the turn began, as it was printed."""
        self.last_to_look: int | None = None
        """The seat that has seen its cards since anything was last told."""
        self._viewer = viewer
        self._drawn: list[Hex] = []

    def colour(self, seat: int) -> str:
        return _SIDE_COLOURS[self.setup.seats.side_of[seat]]

    def say(self, text: str = "", **look: Any) -> None:
        for line in text.split("\n"):
            console.echo(console.style(line, **look), err=self.err)

    def introduce(self, players: Sequence[str], seed: int) -> None:
        self.say(f"{opening(self.setup)} (seed {seed})", bold=True)
        for seat, duelist in enumerate(self.setup.duelists):
            warrior = f"{duelist.warrior.name}, {duelist.warrior.energy} energy"
            self.say(f"  {names(self.setup)[seat]} ({players[seat]}): {warrior}")
            for card in self.setup.laid_out[seat]:
                if card is not duelist.warrior or card.effects:
                    self.say(f"    {with_effects(card)}", dim=True)
            if duelist.warrior.effects and not self.setup.advanced:
                self.say("    Abilities count only with --advanced.", dim=True)
        in_play = self.setup.duelists if self.setup.advanced else ()
        if notice := unplayed_rules([*in_play, self.setup.arena]):
            self.say(notice, dim=True)
        if HUMAN in players:
            self.say("At any question, type ? to see the table, or q to stop.", dim=True)
        if not self.setup.advanced:
            self.say()

    def tell(self, event: Event) -> None:
        if isinstance(event, TurnBegan):
            self.this_turn = []
        if (changed := ground_after(self.setup, event)) is not self.setup:
            self.setup, self._drawn = changed, []
        for line in narrate(self.setup, event, self._viewer):
            self.last_to_look = None
            self.this_turn.append(self._styled(line))
            gap = "\n" if line.kind in ("duel", "turn", "result") else ""
            console.echo(gap + self.this_turn[-1], err=self.err)
        if isinstance(event, TurnBegan):
            hexes = [
                self.setup.arena.hex_labelled[label] if pool else OFF_THE_BOARD
                for label, pool in zip(event.hexes, event.pools, strict=True)
            ]
            if hexes != self._drawn:
                self._drawn = hexes
                self.draw(hexes)

    def recap(self) -> None:
        for line in self.this_turn:
            console.echo(line, err=self.err)

    def draw(self, fighters: Sequence[Hex], choices: Collection[Hex] = ()) -> None:
        picture = draw_arena(self.setup, fighters, choices)
        widths = [sum(width(stroke.text) for stroke in line) for line in picture]
        for line, used, note in zip_longest(picture, widths, ["", *self._key(fighters)]):
            text = "".join(map(self._inked, line or ()))
            gap = " " * (max(widths) - (used or 0) + 3) if note else ""
            console.echo(f"  {text}{gap}{note or ''}", err=self.err)

    def _inked(self, stroke: Stroke) -> str:
        if isinstance(stroke.ink, int):
            return console.style(stroke.text, fg=self.colour(stroke.ink), bold=True)
        return console.style(stroke.text, **_INKS[stroke.ink])

    def _key(self, fighters: Sequence[Hex]) -> list[str]:
        setup, arena = self.setup, self.setup.arena
        placed = {seat: at for seat, at in enumerate(fighters) if at != OFF_THE_BOARD}
        key = [
            console.style(f"{marks(setup)[seat]}  {names(setup)[seat]}", fg=self.colour(seat))
            + f" on {arena.labels[at]}"
            for seat, at in placed.items()
        ]
        distances = [
            arena.distance(at, placed[enemy])
            for seat, at in placed.items()
            for enemy in placed.keys() & setup.seats.enemies[seat]
        ]
        if apart := min(distances, default=0):
            key.append("   in contact" if apart == 1 else f"   {apart} hexes apart")
        return [*key, "", *map(console.style, legend(arena))]

    def _styled(self, line: Line) -> str:
        if line.kind in ("duel", "turn", "result"):
            return console.style(line.text, bold=True, underline=line.kind == "duel" or None)
        assert line.by is not None
        name = names(self.setup)[line.by]
        rest = console.style(line.text.removeprefix(name))
        return f"  {console.style(name, fg=self.colour(line.by))}{rest}"
