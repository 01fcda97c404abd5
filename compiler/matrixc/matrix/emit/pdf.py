"""Gathers the data for the Typst templates: a sheet, its chart, and the two books of them all."""

from collections.abc import Mapping, Sequence

from matrixc.core.game import DEFAULT_GAME, Game, Picture
from matrixc.matrix.effects import Action
from matrixc.matrix.emit import glossary
from matrixc.matrix.emit.chart import chart_pages
from matrixc.matrix.emit.standings import Standings
from matrixc.matrix.emit.view import Imprint, imprint, sheet_view, track
from matrixc.matrix.tables import Character, Mode
from matrixc.output.pdf import Chart, front_matter, render_pdf

CHARACTER = "matrix/emit/templates/character.typ"
BOOKLET = "matrix/emit/templates/booklet.typ"
NOTES = "matrix/emit/templates/notes.typ"
# A longer roster gets plain contents, with no portraits.
_MOST_IN_CAST = 16
_BATCH = 20
_MOST_WIDE_LINES = 48

Data = dict[str, object]


def sheet_pdf(
    character: Character,
    game: Game = DEFAULT_GAME,
    portrait: Picture | None = None,
    credit: Imprint | None = None,
    book: Sequence[Character] = (),
) -> bytes:
    """Return the printable sheet, laid out like those of the others in its `book`."""
    wide = is_wide([character, *book])
    return render_pdf(
        CHARACTER, sheet_data(character, game, credit or imprint(game), portrait, wide)
    )


def is_wide(book: Sequence[Character]) -> bool:
    """Return whether a book's sheets are set in one column. If any needs two, they all get two."""

    def lines(character: Character) -> float:
        rows = (row for each in character.sets for row in each.rows)
        above = 2 * len(character.rules) + len(character.description) / 80
        return above + 3 * len(character.sets) + sum(1 + len(str(row.enemy)) // 90 for row in rows)

    return all(lines(each) <= _MOST_WIDE_LINES or len(each.sets) == 1 for each in book)


def _book(game: Game, credit: Imprint) -> Data:
    return {"paper": game.paper, "theme": game.theme, "imprint": credit}


def sheet_data(
    character: Character, game: Game, credit: Imprint, portrait: Picture | None, wide: bool
) -> Data:
    sheet = sheet_view(character, game.modes, portrait)
    return _book(game, credit) | {"name": character.name, "sheet": sheet, "is_wide": wide}


def charts_of(characters: Sequence[Character], game: Game) -> dict[str, list[Chart]]:
    """Return the pages of each character's chart, by its name."""
    found: dict[str, list[Chart]] = {}
    for start in range(0, len(characters), _BATCH):
        pages = {each.name: chart_pages(each, game) for each in characters[start : start + _BATCH]}
        batch = tuple(dot for dots in pages.values() for dot in dots)
        found |= {name: [Chart(dot, batch) for dot in dots] for name, dots in pages.items()}
    return found


def chart_data(name: str, charts: Sequence[Chart], game: Game, credit: Imprint) -> Data:
    return _book(game, credit) | {"name": name, "charts": charts}


def booklet_data(
    characters: Sequence[Character],
    game: Game,
    credit: Imprint,
    portraits: Mapping[str, Picture],
    has_cards: bool,
) -> Data:
    """Return the data for the pages before the sheets, which tell only the rules that are used."""
    columns = {mode for each in characters for moves in each.sets for mode in moves.columns}
    return _book(game, credit) | {
        **front_matter(game),
        "has_cards": has_cards,
        "cast": [
            {
                "name": each.name,
                "about": each.description.partition(" | ")[0],
                "portrait": portraits.get(each.name),
            }
            for each in (characters if len(characters) <= _MOST_IN_CAST else ())
        ],
        "modes": [
            {"phrase": game.modes.phrase(mode, "as"), "column": f"If {game.modes.of(mode)}"}
            for mode in Mode
            if mode in columns
        ],
        "uses": {
            "one_column": any(len(each.modes) == 1 for each in characters),
            "lives": any(each.lives > 1 for each in characters),
            "boxes": any(not track(it).scales for each in characters for it in each.counters),
            "counter": any(each.counters for each in characters),
        },
        "actions": [it for it in Action if any(each.has_action(it) for each in characters)],
        "forgotten": glossary.forgotten(characters),
        "dice": glossary.dice_entries(characters),
        "rules": glossary.rule_entries(characters),
    }


def notes_data(tables: Sequence[Standings], game: Game, credit: Imprint, has_guests: bool) -> Data:
    """Return the data for the pages before the charts."""
    ranked = [table for table in tables if len(table.places) > 1]
    names = dict.fromkeys(place.name for table in ranked for place in table.places)
    targets = [f"{name}, {100 * aim:g}%" for name in names if (aim := game.target_of(name))]
    return _book(game, credit) | {
        "standings": ranked,
        "has_guests": has_guests,
        "targets": targets,
    }
