"""`matrixc play`: a narrated match."""

import re
import sys

import click

from matrixc.cli import console, options
from matrixc.core.dice import new_seed, read_result
from matrixc.core.errors import UsageError
from matrixc.core.game import ModeNames
from matrixc.core.prose import counted, listed, shortened
from matrixc.matrix import narrate
from matrixc.matrix.effects import Action
from matrixc.matrix.odds.computer import Computer
from matrixc.matrix.play import (
    MAX_ROLLS,
    Event,
    Match,
    Player,
    Reply,
    Side,
    endless_match,
    run,
    scripted,
    seeded,
)
from matrixc.matrix.program import Pause
from matrixc.matrix.show import outcome_json
from matrixc.matrix.tables import Mode
from matrixc.project.lookup.characters import CharacterLookup

_ROLL = re.compile("[0-9]{1,9}")
_ACTION_COLOURS = {Action.WIN: "green", Action.KILL: "green", Action.LOSE: "red"}
_SIDE_COLOURS = {"first": "cyan", "second": "magenta"}


@click.command("play")
@click.argument("first", metavar="WHO")
@click.argument("second", metavar="WHO")
@options.mode
@options.seed
@click.option("--rolls", metavar="4,6,12", help="Play these rolls instead of throwing dice.")
@click.option("--interactive", is_flag=True, help="Press Enter to roll, or type your own dice.")
@options.sheets
@options.output_format("json")
def command(
    first: str,
    second: str,
    mode: Mode,
    seed: int | None,
    rolls: str | None,
    interactive: bool,
    sheets: str | None,
    output_format: str,
) -> None:
    """Play a match and tell its story.

    WHO is a character's name, the start of one, or a file. The first named goes first.

    \b
    Example:
      matrixc play vitani jayman --friend
    """
    if rolls is not None and (interactive or seed is not None):
        other = "--interactive" if interactive else "--seed"
        raise UsageError(f"--rolls cannot be used with {other}", "leave one of them out")
    script = None if rolls is None else _script(rolls)
    if script is None and seed is None:
        seed = new_seed()
    lookup = CharacterLookup(sheets, console.tell)
    match = Match(*lookup.pair(first, second, mode), mode)
    as_json = output_format == "json"
    story = _Story(match, lookup.game.modes, seed, err=as_json)
    if interactive:
        story.tell_live(_asking(story, seeded(seed, Computer(match))))
    else:
        # Played out before it is told, so that a bad roll is an error and not half a story.
        events = list(
            run(
                match,
                seeded(seed, Computer(match))
                if script is None
                else scripted(script, Computer(match)),
            )
        )
        if not as_json:
            story.tell(events)
    if as_json:
        console.echo_json(_match_json(match, seed))
    _warn_of_loose_ends(match, script or [])


def _script(rolls: str) -> list[int]:
    words = rolls.replace(",", " ").split()
    for word in words:
        if not _ROLL.fullmatch(word):
            hint = "give whole numbers with commas between them, as in `--rolls 4,6,12`"
            raise UsageError(f"`{shortened(word)}` is not a roll", hint)
    return [read_result(word) for word in words]


def _warn_of_loose_ends(match: Match, script: list[int]) -> None:
    made = len(match.events)
    if match.endless:
        why = endless_match(*match.fighters.values())
        console.warn(f"the match was stopped, because {why.message}", why.hint)
    elif match.winner is None and made >= MAX_ROLLS:
        console.warn(
            f"the match was stopped after {MAX_ROLLS:,} rolls",
            "`matrixc odds` works out who would win, however long the match",
        )
    elif left := script[made:]:
        console.warn(f"the match ended with {counted(len(left), 'roll')} left over: {listed(left)}")


def _match_json(match: Match, seed: int | None) -> dict[str, object]:
    return {
        "first": match.fighters["first"].name,
        "second": match.fighters["second"].name,
        "mode": match.mode.value,
        "seed": seed,
        "winner": match.winner,
        "endless": match.endless,
        "lives": match.lives,
        "counters": match.counters,
        "events": [_event_json(event) for event in match.events],
    }


def _event_json(event: Event) -> dict[str, object]:
    return {
        "by": event.by,
        "set": event.set,
        "roll": event.roll,
        **outcome_json(event.outcome),
        "turn": event.turn,
        "paid": event.paid,
        "counters": event.counters,
        "lives": event.lives,
        "lost_life": event.lost_life,
        "lost_turn": event.lost_turn,
    }


class _Story:
    """Prints a match, turn by turn."""

    def __init__(self, match: Match, names: ModeNames, seed: int | None, *, err: bool) -> None:
        self.match = match
        self.err = err
        self._names = names
        self._seed = seed
        self._turn = 0
        self._holdings = {side: narrate.holdings(match, side) for side in match.fighters}

    def tell(self, events: list[Event]) -> None:
        self._begin()
        for event in events:
            self._announce(event.by, event.turn)
            self._roll(event)
        self._end()

    def tell_live(self, roller: Player) -> None:
        def announcing(pause: Pause) -> Reply | None:
            self._announce(self.match.to_roll, self.match.turn)
            return roller(pause)

        self._begin()
        self._say("Press Enter to roll, or type what your own dice show. Type q to stop.", dim=True)
        for event in run(self.match, announcing):
            self._roll(event)
        self._end()

    def _begin(self) -> None:
        seed = "" if self._seed is None else f" (seed {self._seed})"
        self._say(narrate.opening(self.match, self._names) + seed, bold=True)
        for side, held in self._holdings.items():
            if held:
                self._say(f"{narrate.fighter(self.match, side)} starts with {held}.")

    def _announce(self, side: Side, turn: int) -> None:
        if turn != self._turn:
            self._turn = turn
            self._say("")
            name = narrate.fighter(self.match, side)
            self._say(f"Turn {self._turn}: {name}", fg=_SIDE_COLOURS[side], bold=True)

    def _roll(self, event: Event) -> None:
        colour = _ACTION_COLOURS.get(event.action) if event.paid else None
        action = console.style(
            event.outcome.orders, fg=colour, bold=bool(colour), dim=not event.paid or None
        )
        text = console.style(f"{event.text} – ") if event.text else ""
        roll = console.style(narrate.roll(self.match, event), dim=True)
        console.echo(f"  {roll}  {text}{action}", err=self.err)
        indent = " " * (len(narrate.roll(self.match, event)) + 4)
        for sentence in narrate.consequences(self.match, event):
            self._say(indent + sentence, fg="yellow")

    def _end(self) -> None:
        self._say("")
        self._say(narrate.ending(self.match), bold=True)

    def _say(self, text: str, **look: object) -> None:
        console.echo(console.style(text, **look), err=self.err)


def _asking(story: _Story, dice: Player) -> Player:
    def ask(pause: Pause) -> Reply | None:
        if pause.set is None:
            return dice(pause)
        while True:
            prompt = f"  Roll {pause.dice[0].label} for set {pause.set}: "
            click.echo(prompt, nl=False, err=story.err)
            line = sys.stdin.readline()
            if not (line and sys.stdin.isatty()):
                click.echo(err=story.err)
            typed = line.strip().lower()
            if not line or typed in ("q", "quit"):
                return None
            if not typed:
                return dice(pause)
            if _ROLL.fullmatch(typed) and read_result(typed) in pause.dice[0].ways:
                return read_result(typed)
            console.echo(
                f"  Type a number from {pause.dice[0].results_in_words}, or just press Enter.",
                err=story.err,
            )

    return ask
