"""Lists the files that are built from a roster of characters, and how each is made."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from markupsafe import Markup

from matrixc.core.files import distinct_stems
from matrixc.core.game import DEFAULT_GAME, Game, Picture
from matrixc.matrix.emit import game_night, pdf
from matrixc.matrix.emit.chart import flow_chart
from matrixc.matrix.emit.markdown import markdown
from matrixc.matrix.emit.module import table_module
from matrixc.matrix.emit.play_page import play_page
from matrixc.matrix.emit.standings import LengthChart, Standings, length_charts, standings
from matrixc.matrix.emit.tabletop import duel_table
from matrixc.matrix.emit.view import Imprint, SheetView, imprint, sheet_view
from matrixc.matrix.show import json_text
from matrixc.matrix.tables import Character, Mode
from matrixc.output.charts import svg_product
from matrixc.output.formats import format_of
from matrixc.output.html import environment, page_product
from matrixc.output.pdf import Chart, Printing, book_product, pdf_product
from matrixc.output.product import Product, text_product
from matrixc.output.tabletop.table import Table

_SHARED_STEMS = ("index", "booklet", "designer-notes", "game-night", "play")
_FILES = {
    ".pdf": "Sheet PDF",
    "-chart.pdf": "Chart PDF",
    ".svg": "SVG",
    ".dot": "DOT",
    ".py": "Python",
}


class Link(NamedTuple):
    text: str
    path: str


@dataclass(frozen=True)
class Roster:
    """The characters of one build, whose pages share their file names and their standings."""

    characters: Sequence[Character]
    linked: Collection[str]
    """The formats that pages may link to."""
    guests: Sequence[Character] = ()
    """Bundled characters to rank and play against. They get no files, and are not printed."""
    game: Game = DEFAULT_GAME
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    """The portraits, by their characters' names."""
    bundled: Collection[str] = ()
    """The names of those characters that come with matrixc, for which Jayman is credited."""
    lenders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each character, by name, the bundled ones whose sets it borrows."""
    rest_of_cast: Sequence[Character] = ()
    """When a part of a game is built, the others. They are ranked, in place of any guests."""

    def products_of(self, character: Character) -> list[Product]:
        """Return the files of one character."""
        stem = self._stems[character.name]
        text = text_product(f"{stem}.md", partial(markdown, character, self.game.modes))
        return [
            text_product(f"{stem}.py", partial(table_module, character)),
            text_product(f"{stem}.dot", partial(flow_chart, character, self.game)),
            replace(text, is_readable=True),
            text_product(f"{stem}.json", partial(json_text, character)),
            svg_product(f"{stem}.svg", partial(flow_chart, character, self.game)),
            page_product(f"{stem}.html", partial(self._page, character)),
            replace(self._sheets[character.name].product(f"{stem}.pdf"), is_readable=True),
            self._charts[character.name].product(f"{stem}-chart.pdf"),
        ]

    def shared_products(self, elsewhere: Sequence[Link] = ()) -> list[Product]:
        """Return the index, which also links to the cards `elsewhere`, the game and the books."""
        index = text_product("index.html", partial(self._index, elsewhere))
        if not self.characters:
            return [index]
        credit = self._imprint(*self.characters)
        booklet = partial(
            pdf.booklet_data, self.characters, self.game, credit, self.pictures, bool(elsewhere)
        )
        night = partial(
            game_night.game_night_data, self.characters, self.game, credit, self.pictures
        )
        made = [
            index,
            text_product(
                "play.html",
                partial(play_page, [*self.characters, *self.guests], self.game, self.pictures),
            ),
            book_product("booklet.pdf", pdf.BOOKLET, booklet, self._sheets),
            book_product("designer-notes.pdf", pdf.NOTES, self._notes, self._charts),
        ]
        if self._has_night:
            made.append(pdf_product("game-night.pdf", game_night.TEMPLATE, night))
        return made

    def tables(self) -> list[Table]:
        """Return the table for virtual tabletops, if there is anyone to play at it."""
        if not self.characters:
            return []
        ink = {"theme": self.game.in_full_ink().theme}
        sheets = [(it, self._stems[it.name], self._sheet_data(it) | ink) for it in self.characters]
        return [duel_table(sheets, self._imprint(*self.characters))]

    @cached_property
    def _stems(self) -> dict[str, str]:
        # Sorting means that moving a character to another file never swaps two characters' files.
        names = sorted(character.name for character in self.characters)
        return dict(zip(names, distinct_stems(names, _SHARED_STEMS), strict=True))

    @property
    def _has_night(self) -> bool:
        return len(self.characters) >= game_night.LEAST_PLAYERS

    @property
    def _ranked(self) -> list[Character]:
        return [*self.characters, *(self.rest_of_cast or self.guests)]

    @property
    def _ranks_guests(self) -> bool:
        return bool(self.guests) and all(each in self._ranked for each in self.guests)

    @cached_property
    def _standings(self) -> list[Standings]:
        played = {mode for each in self.characters for mode in each.modes}
        return [table for table in standings(self._ranked, self.game) if table.mode in played]

    @cached_property
    def _lengths(self) -> dict[str, dict[Mode, LengthChart]]:
        return length_charts(self._ranked, self.game)

    def _sheet_data(self, character: Character) -> pdf.Data:
        portrait = self.pictures.get(character.name)
        return pdf.sheet_data(character, self.game, self._imprint(character), portrait, self._wide)

    @cached_property
    def _wide(self) -> bool:
        return pdf.is_wide([*self.characters, *self.rest_of_cast])

    @cached_property
    def _sheets(self) -> dict[str, Printing]:
        data = self._sheet_data
        return {each.name: Printing(pdf.CHARACTER, partial(data, each)) for each in self.characters}

    @cached_property
    def _charts(self) -> dict[str, Printing]:
        def data(character: Character) -> pdf.Data:
            charts = self._chart_pages[character.name]
            return pdf.chart_data(character.name, charts, self.game, self._imprint(character))

        return {each.name: Printing(pdf.CHARACTER, partial(data, each)) for each in self.characters}

    @cached_property
    def _chart_pages(self) -> dict[str, list[Chart]]:
        return pdf.charts_of(self.characters, self.game)

    def _imprint(self, *shown: Character) -> Imprint:
        bundled = [each.name for each in shown if each.name in self.bundled]
        lenders = [name for each in shown for name in self.lenders.get(each.name, ())]
        return imprint(self.game, bundled, lenders)

    def _view(self, character: Character) -> SheetView:
        return sheet_view(character, self.game.modes, self.pictures.get(character.name))

    def _links(self, character: Character) -> list[Link]:
        return [
            Link(text, self._stems[character.name] + ending)
            for ending, text in _FILES.items()
            if format_of(ending) in self.linked
        ]

    def _page(self, character: Character, draw: Callable[[str], Markup]) -> str:
        return _render(
            "character.html.j2",
            view=self._view(character),
            theme=self.game.theme,
            imprint=self._imprint(character),
            links=self._links(character),
            chart=draw(flow_chart(character, self.game)),
            # These come first, since the solves that find them leave the standings' odds too.
            lengths=self._lengths[character.name],
            standings=self._standings,
            has_guests=self._ranks_guests,
        )

    def _index(self, elsewhere: Sequence[Link]) -> str:
        ours = [Link("Play in the browser", "play.html")]
        if "pdf" in self.linked:
            ours.append(Link("Booklet to print", "booklet.pdf"))
            ours += [Link("Game night", "game-night.pdf")] if self._has_night else []
            ours.append(Link("Designer's notes", "designer-notes.pdf"))
        return _render(
            "index.html.j2",
            entries=[(self._view(each), self._links(each)) for each in self.characters],
            imprint=self._imprint(*self.characters),
            cover=self.game.cover,
            introduction=self.game.introduction,
            pages=self.game.pages,
            theme=self.game.theme,
            stems=self._stems,
            links=[*ours, *elsewhere] if self.characters else elsewhere,
            standings=self._standings,
            has_guests=self._ranks_guests,
        )

    def _notes(self) -> pdf.Data:
        credit = self._imprint(*self.characters)
        return pdf.notes_data(self._standings, self.game, credit, self._ranks_guests)


def _render(template: str, **context: object) -> str:
    return environment("matrixc.matrix.emit").get_template(template).render(context)
