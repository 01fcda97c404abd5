"""Lists the files that a set of cards builds."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from matrixc.fight.arena import DEFAULT_ARENA
from matrixc.fight.compile import CompiledCards
from matrixc.fight.emit.chart import turn_chart
from matrixc.fight.emit.faces import INKS, faces_of
from matrixc.fight.emit.icons import ICONS
from matrixc.fight.emit.kit import CREDIT, Part, every_card, parts_of, with_all_it_uses
from matrixc.fight.emit.module import table_module
from matrixc.fight.tables import Catalogue
from matrixc.output.charts import svg_product
from matrixc.output.html import environment, page_product
from matrixc.output.pdf import Chart, pdf_product
from matrixc.output.product import Product, text_product

FOLDER = "fight-dice"
TEMPLATE = "fight/emit/templates/kit.typ"
ART = {"icons": ICONS, "inks": INKS, "credit": CREDIT}
"""What every template needs, whatever it draws."""

_TURN = Part("turn", "The turn", "", "move", "turn", lambda: Chart(turn_chart()))


def products(cards: CompiledCards, paper: str, formats: Collection[str]) -> list[Product]:
    """Return the files of every format. Pages link only to those of `formats`."""
    if not cards.count:
        return []
    catalogue = printable_catalogue(cards)
    parts = list(parts_of(catalogue))
    found = [
        page_product("index.html", partial(_index, catalogue, parts, formats)),
        text_product("cards.py", partial(table_module, catalogue)),
        text_product("turn.dot", turn_chart),
        svg_product("turn.svg", turn_chart),
        pdf_product("turn.pdf", TEMPLATE, partial(pdf_data, [_TURN], paper)),
        pdf_product(
            "print-and-play.pdf", TEMPLATE, partial(pdf_data, [parts[0], _TURN, *parts[1:]], paper)
        ),
    ]
    for part in parts:
        found += (
            text_product(f"{part.stem}.html", partial(part_page, part, paper, formats)),
            pdf_product(f"{part.stem}.pdf", TEMPLATE, partial(pdf_data, [part], paper)),
        )
    return [replace(product, path=f"{FOLDER}/{product.path}") for product in found]


def printable_catalogue(cards: CompiledCards) -> Catalogue:
    """Return the author's cards, with all that it takes to play them."""
    catalogue = with_all_it_uses(cards.own)
    if catalogue.arenas:
        return catalogue
    arenas = cards.catalogue.arenas
    return replace(
        catalogue, arenas={name: arenas[name] for name in arenas.keys() & {DEFAULT_ARENA}}
    )


def pdf_data(parts: Sequence[Part], paper: str) -> object:
    """Return the data from which the Typst template draws `parts`."""
    title = f"Fight Dice: {parts[0].title}" if len(parts) == 1 else "Fight Dice"
    drawn = [
        {"title": each.title, "layout": each.layout, "content": each.content()} for each in parts
    ]
    return {**ART, "title": title, "paper": paper, "parts": drawn}


def part_page(part: Part, paper: str, formats: Collection[str]) -> str:
    context = {"part": part, "content": part.content(), "paper": paper, "formats": formats}
    return _render(f"{part.layout}-page.html.j2", context)


def _index(
    catalogue: Catalogue, parts: list[Part], formats: Collection[str], draw: Callable[[str], Markup]
) -> str:
    shown = list(catalogue.duelists.values()) or every_card(catalogue)
    faces = [faces_of(card)[0] for card in shown[:4]]
    context = {"parts": parts, "faces": faces, "formats": formats, "chart": draw(turn_chart())}
    return _render("fight-index.html.j2", context)


def _render(template: str, context: dict[str, object]) -> str:
    return environment("matrixc.fight.emit").get_template(template).render({**ART, **context})
