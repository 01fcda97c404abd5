"""Arguments and options that the Fight Dice commands share."""

import click

from matrixc.core.errors import UsageError

HUMAN = "human"

first = click.argument("first", metavar="DUELIST")
second = click.argument("second", metavar="DUELIST")

advanced = click.option(
    "--advanced", is_flag=True, help="Use gear and decks, and play the best of three duels."
)

arena = click.option("--arena", metavar="NAME", help="Where to fight.  [default: Courtyard]")

players = click.option(
    "--players",
    metavar="A,B",
    help="Who plays each side: expert (the default), berserker, random or, in `play`, human.",
)

max_turns = click.option(
    "--max-turns",
    metavar="N",
    type=click.IntRange(1, 10_000),
    help="A duel that lasts this long is a draw.  [default: 100]",
)


def player_names(typed: str | None) -> tuple[str, str]:
    """Return both players of `--players`. One name alone faces the default player."""
    from matrixc.fight.players.computers import DEFAULT, player_name

    words = [DEFAULT] if typed is None else typed.replace(",", " ").split()
    if len(words) not in (1, 2):
        raise UsageError("a duel has two players", "name both, as in `--players human,expert`")
    first, second, *_ = (player_name(word, HUMAN) for word in [*words, DEFAULT])
    return first, second
