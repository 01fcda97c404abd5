"""`matrixc fight play`: a narrated duel."""

from __future__ import annotations

import click

from matrixc.cli import console, options
from matrixc.cli.fight import options as fight_options
from matrixc.cli.fight.options import HUMAN
from matrixc.core.dice import new_seed


@click.command("play")
@fight_options.first
@fight_options.second
@fight_options.more
@fight_options.advanced
@fight_options.arena
@fight_options.players
@options.seed
@fight_options.max_turns
@options.sheets
@options.output_format("json")
def command(
    first: str,
    second: str,
    more: tuple[str, ...],
    advanced: bool,
    arena: str | None,
    players: str | None,
    seed: int | None,
    max_turns: int | None,
    sheets: str | None,
    output_format: str,
) -> None:
    """Watch a duel, or fight one.

    DUELIST is a duelist's name, the start of one, its warrior's name, or a file. Up to six
    may fight, and + joins a team.

    \b
    Examples:
      matrixc fight play kage ragna --players human,expert
      matrixc fight play kage+aldith ragna+saran
    """
    from dataclasses import replace

    from matrixc.cli.fight.human import Human, WalkedAwayError
    from matrixc.cli.fight.screen import Screen
    from matrixc.fight.narrate import as_json, seat_name
    from matrixc.fight.play import Match
    from matrixc.fight.players.computers import computer
    from matrixc.fight.rules.events import seen_by
    from matrixc.fight.rules.setup import MAX_TURNS
    from matrixc.project.lookup.duelists import CardLookup

    sides = first, second, *more
    setup = CardLookup(sheets).setup(sides, arena, advanced, max_turns or MAX_TURNS)
    who = fight_options.player_names(players, len(setup.seats))
    people = [seat for seat, name in enumerate(who) if name == HUMAN]
    setup = replace(setup, discreet=len(people) > 1)
    seed = new_seed() if seed is None else seed
    in_json = output_format == "json"
    viewer = people[0] if len(people) == 1 else None
    screen = Screen(setup, viewer, err=in_json)
    match = Match(setup, seed)
    seated = [
        Human(screen) if name == HUMAN else computer(name, seat, seed)
        for seat, name in enumerate(who)
    ]
    if in_json and not people:
        match.run(seated)
    else:
        screen.introduce(who, seed)
        try:
            for event in match.unfold(seated):
                screen.tell(event)
        except WalkedAwayError:
            screen.say("\nThe match is left unfinished.", bold=True)
    if in_json:
        over = match.state.over
        events = [event if over else seen_by(viewer, event) for event in match.events]
        console.echo_json(
            {
                "first": "+".join(setup.line_up[0]),
                "second": "+".join(setup.line_up[1]),
                "sides": setup.line_up,
                "arena": setup.arena.name,
                "advanced": advanced,
                "players": who,
                "seed": seed,
                "finished": over,
                "winner": seat_name(match.state.winner),
                "events": [as_json(setup, event) for event in events],
            }
        )
