"""`matrixc fight hits`: the chance of each number of hits."""

from collections.abc import Sequence
from fractions import Fraction

import click

from matrixc.cli import console, options
from matrixc.core.prose import counted, percent

_BAR_WIDTH = 40


# Unknown options pass as arguments, so that `-3` is refused as a number of dice.
@click.command("hits", context_settings={"ignore_unknown_options": True})
@click.argument("attack", type=int)
@click.argument("block", type=int)
@click.option("--exact", is_flag=True, help="Give the chances as fractions.")
@options.output_format("json")
def command(attack: int, block: int, exact: bool, output_format: str) -> None:
    """The exact chance of each number of hits.

    ATTACK and BLOCK are the numbers of dice thrown, bonus dice included.

    \b
    Example:
      matrixc fight hits 5 4
    """
    from matrixc.fight.odds.hits import exact_hit_chances, hit_chances

    chances: Sequence[float | Fraction]
    if exact:
        with console.progress("Counting throws") as progress:
            chances = exact_hit_chances(attack, block, progress)
    else:
        chances = hit_chances(attack, block)
    if output_format == "json":
        console.echo_json({"method": "exact", "hits": [_spelled(chance) for chance in chances]})
    else:
        _print_chart(attack, block, chances)


def _spelled(chance: float | Fraction) -> float | str:
    return f"{chance.numerator}/{chance.denominator}" if isinstance(chance, Fraction) else chance


def _print_chart(attack: int, block: int, chances: Sequence[float | Fraction]) -> None:
    thrown = counted(attack, "attack die", "attack dice")
    against = counted(block, "block die", "block dice")
    console.echo(console.style(f"{thrown} against {against}", bold=True) + " (exact)\n")
    console.echo("hits   chance  or more")
    fewest, likeliest = max(attack - block, 0), max(chances)
    for hits in range(fewest, attack + 1):
        chance = chances[hits]
        # Only the fewest hits are certain, however a sum of floats may round.
        or_more = 1 if hits == fewest else min(sum(chances[hits:]), 1 - 1e-9)
        bar = "█" * round(_BAR_WIDTH * chance / likeliest)
        row = f"{hits:4}  {percent(chance, 2):>7}  {percent(or_more, 2):>7}  "
        if isinstance(chance, Fraction):
            row += f"{console.style(bar.ljust(_BAR_WIDTH), fg='cyan')}  {_spelled(chance)}"
        elif bar:
            row += console.style(bar, fg="cyan")
        console.echo(row.rstrip())
    mean = sum(hits * chance for hits, chance in enumerate(chances))
    console.echo(f"\nOn average, {float(mean):.2f} hits.")
