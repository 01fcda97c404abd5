"""Arguments and options that the Fight Dice commands share."""

import click

from matrixc.core.errors import UsageError

HUMAN = "human"

first = click.argument("first", metavar="DUELIST")
second = click.argument("second", metavar="DUELIST")
more = click.argument("more", metavar="[DUELIST]...", nargs=-1)

advanced = click.option(
    "--advanced", is_flag=True, help="Use gear and decks, and play until a side wins two duels."
)

arena = click.option("--arena", metavar="NAME", help="Where to fight.  [default: Courtyard]")

players = click.option(
    "--players",
    metavar="A,B,...",
    help="Who plays each fighter: expert (the default), berserker, random or, in `play`, human.",
)

max_turns = click.option(
    "--max-turns",
    metavar="N",
    type=click.IntRange(1, 10_000),
    help="A duel that lasts this long is a draw.  [default: 100]",
)


def player_names(typed: str | None, fighters: int) -> tuple[str, ...]:
    """Return each fighter's player. One name alone is the first's, and the rest get the default."""
    from matrixc.fight.players.computers import DEFAULT, player_name

    words = [DEFAULT] if typed is None else typed.replace(",", " ").replace("+", " ").split()
    rest = [DEFAULT] * (fighters - 1)
    if len(words) not in (1, fighters):
        hint = f"name one for each fighter, as in `--players {','.join([HUMAN, *rest])}`"
        raise UsageError(f"this duel has {fighters} players", hint)
    return tuple(player_name(word, HUMAN) for word in [*words, *rest][:fighters])
