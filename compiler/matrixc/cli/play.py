"""`matrixc play`: a narrated match."""

from functools import cache

import click

from matrixc.cli import console, options
from matrixc.cli.story import Story
from matrixc.core.dice import new_seed
from matrixc.core.errors import UsageError
from matrixc.core.prose import counted, listed
from matrixc.matrix.narrate import Narrator
from matrixc.matrix.odds.computer import Computer
from matrixc.matrix.play import (
    MAX_ROLLS,
    SIDES,
    Event,
    Match,
    Side,
    endless_match,
    run,
    scripted,
    seeded,
)
from matrixc.matrix.replies import Reply, read_replies, spell_reply
from matrixc.matrix.show import outcome_json
from matrixc.matrix.tables import Mode
from matrixc.project.lookup.characters import CharacterLookup

_HUMAN, _COMPUTER = "human", "computer"


@click.command("play")
@click.argument("first", metavar="WHO")
@click.argument("second", metavar="WHO")
@options.mode
@options.seed
@click.option(
    "--rolls",
    metavar="4,6,12",
    help="Play these instead of throwing dice: totals (7), each die (3+4), and yes or no.",
)
@click.option("--interactive", is_flag=True, help="Press Enter to roll, or type your own dice.")
@click.option(
    "--players",
    metavar="A,B",
    help="With --interactive, who makes each side's choices.  [default: human,computer]",
)
@options.sheets
@options.output_format("json")
def command(
    first: str,
    second: str,
    mode: Mode,
    seed: int | None,
    rolls: str | None,
    interactive: bool,
    players: str | None,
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
    if players is not None and not interactive:
        raise UsageError("--players needs --interactive", "add that, or leave --players out")
    people = _people(players)
    script = None if rolls is None else read_replies(rolls)
    if script is None and seed is None:
        seed = new_seed()
    lookup = CharacterLookup(sheets, console.tell)
    with console.progress("Reading sheets", logged=False):
        match = Match(*lookup.pair(first, second, mode), mode)
    as_json = output_format == "json"
    story = Story(match, lookup.game.modes, seed, err=as_json)
    computer = Computer(match, plays_both=script is None and not (interactive and people))

    def answer() -> bool | None:
        warn_of_plain_play()
        return computer()

    @cache
    def warn_of_plain_play() -> None:
        with console.progress("Working out best play"):
            solver = computer.solver
        if solver is None:
            console.warn(
                "this match is too large to work out best play, so the computer always says yes",
                "to make the choices yourself, use `--interactive --players human,human`",
            )

    player = seeded(seed, answer) if script is None else scripted(script, answer)
    if interactive:
        story.tell_live(player, people)
    else:
        # Played out before it is told, so that a bad roll is an error and not half a story.
        list(run(match, player))
        if not as_json:
            story.tell()
    if as_json:
        console.echo_json(_match_json(match, seed))
    _warn_of_loose_ends(match, script or [])


def _people(players: str | None) -> set[Side]:
    """Return the sides whose choices a person makes. One name alone faces the computer."""
    words = (players or _HUMAN).lower().replace(",", " ").split()
    if len(words) not in (1, 2) or not {_HUMAN, _COMPUTER}.issuperset(words):
        hint = f"name both, as in `--players {_HUMAN},{_COMPUTER}`"
        raise UsageError(f"a match has two players, each `{_HUMAN}` or `{_COMPUTER}`", hint)
    return {side for side, word in zip(SIDES, words, strict=False) if word == _HUMAN}


def _warn_of_loose_ends(match: Match, script: list[Reply]) -> None:
    if match.endless:
        why = endless_match(*match.fighters.values())
        console.warn(f"the match was stopped, because {why.message}", why.hint)
    elif not match.is_over and match.rolls >= MAX_ROLLS:
        console.warn(
            f"the match was stopped after {MAX_ROLLS:,} rolls",
            "`matrixc odds` works out who would win, however long the match",
        )
    elif left := [spell_reply(each) for each in _left_over(match, script)]:
        console.warn(f"the match ended with {counted(len(left), 'roll')} left over: {listed(left)}")


def _left_over(match: Match, script: list[Reply]) -> list[Reply]:
    """Return the end of a script that was not played. The computer may have filled its gaps."""
    used = 0
    for told in (each for each in match.story if each.happening is None):
        used += used < len(script) and type(script[used]) is type(told.value)
    return script[used:]


def _match_json(match: Match, seed: int | None) -> dict[str, object]:
    return {
        "first": match.fighters["first"].name,
        "second": match.fighters["second"].name,
        "mode": match.mode.value,
        "seed": seed,
        "winner": match.winner,
        "drawn": match.drawn,
        "endless": match.endless,
        "lives": match.lives,
        "counters": match.counters,
        "events": [_event_json(event) for event in match.events],
        "story": [
            {"turn": line.turn, "by": line.by, "kind": line.kind, "text": line.text}
            for line in Narrator(match).news()
        ],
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
