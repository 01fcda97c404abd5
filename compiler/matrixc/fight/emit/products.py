"""Lists the files that a set of cards builds."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from matrixc.core.game import DEFAULT_GAME, Game
from matrixc.core.prose import listed
from matrixc.fight.arena import DEFAULT_ARENA
from matrixc.fight.compile import CompiledCards
from matrixc.fight.emit.chart import turn_chart
from matrixc.fight.emit.faces import back_of, faces_of
from matrixc.fight.emit.fitting import abridged
from matrixc.fight.emit.kit import (
    CREDIT,
    RULES_CREDIT,
    TURN,
    Part,
    dice_of,
    every_card,
    parts_of,
    single_faces,
    table_parts,
    with_all_it_uses,
)
from matrixc.fight.emit.looks import NO_PICTURES, Pictures, looks
from matrixc.fight.emit.module import table_module
from matrixc.fight.tables import Catalogue
from matrixc.output.charts import svg_product
from matrixc.output.html import environment, page_product
from matrixc.output.pdf import front_matter, pdf_product, png_product
from matrixc.output.product import Product, text_product

FOLDER = "fight-dice"
TEMPLATE = "fight/emit/templates/kit.typ"

_ONE_CARD = "fight/emit/templates/card-image.typ"


def products(
    cards: CompiledCards,
    paper: str,
    formats: Collection[str],
    *,
    game: Game = DEFAULT_GAME,
    pictures: Pictures = NO_PICTURES,
    bleed: bool = False,
) -> list[Product]:
    """Return the files of every format. Pages link only to those of `formats`."""
    if not cards.count:
        return []
    catalogue = printable_catalogue(cards)
    parts = list(parts_of(catalogue, pictures))

    def pdf(part: Part) -> Product:
        data = partial(pdf_data, [part], paper, game, bleed)
        return pdf_product(f"{part.stem}.pdf", TEMPLATE, data)

    def whole_kit() -> dict[str, object]:
        needed = list(table_parts(catalogue, pictures))
        return pdf_data(needed, paper, game, bleed) | {"front": _front(catalogue, game)}

    found = [
        page_product("index.html", partial(_index, catalogue, parts, formats, game, pictures)),
        text_product("cards.py", partial(table_module, catalogue)),
        text_product("turn.dot", turn_chart),
        svg_product("turn.svg", turn_chart),
        pdf(TURN),
        pdf_product("print-and-play.pdf", TEMPLATE, whole_kit),
        *_card_images(catalogue, game.in_full_ink(), pictures, bleed),
    ]
    for part in parts:
        page = partial(part_page, part, paper, formats, game)
        found += (text_product(f"{part.stem}.html", page), pdf(part))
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


def pdf_data(
    parts: Sequence[Part], paper: str, game: Game = DEFAULT_GAME, bleed: bool = False
) -> dict[str, object]:
    """Return the data from which the Typst template draws `parts`."""
    titles = _titles(game)
    has_cards = any(each.layout == "cards" for each in parts)
    back = back_of(game) if has_cards and game.back else None
    return {
        **looks(game.theme),
        **titles,
        "title": f"{titles['game']}: {parts[0].title}" if len(parts) == 1 else titles["game"],
        "paper": paper,
        "bleed": has_cards and bleed,
        "back": back,
        "parts": [{**_described(each), "content": each.content()} for each in parts],
    }


def _described(part: Part) -> dict[str, str]:
    return {"layout": part.layout, "title": part.title, "about": part.about, "icon": part.icon}


def _front(catalogue: Catalogue, game: Game) -> dict[str, object]:
    """Return the kit's cover, the author's own pages, and the dice that each fighter brings."""
    imprint = {"title": game.title or "Fight Dice", "by": game.by, "version": game.edition}
    return {
        **front_matter(game),
        "imprint": imprint | {"credit": RULES_CREDIT},
        "other_dice": listed(f"d{sides}" for sides in dice_of(catalogue) if sides != 6),
        "energy": max((each.energy for each in catalogue.warriors.values()), default=0),
    }


def part_page(part: Part, paper: str, formats: Collection[str], game: Game = DEFAULT_GAME) -> str:
    context = {"part": part, "content": part.content(), "paper": paper, "formats": formats}
    return _render(f"{part.layout}-page.html.j2", game, context)


def _card_images(
    catalogue: Catalogue, game: Game, pictures: Pictures, bleed: bool
) -> Iterator[Product]:
    sides: list[tuple[str, dict[str, object]]] = [
        (stem, {"face": face}) for stem, face in single_faces(catalogue, pictures)
    ]
    sides.append(("back", {"back": back_of(game)}))
    for stem, side in sides:
        data = {**looks(game.theme), **side, "bleed": bleed}
        yield png_product(f"png/{stem}.png", _ONE_CARD, data.copy)


def _titles(game: Game) -> dict[str, object]:
    """Return the words that say whose game this is. Each of the `credits` fits beside a card."""
    credits = []
    if game.title:
        credits.append(f"{abridged(game.title, 30)} {abridged(game.version, 6)}".strip())
    if game.by:
        credits.append(f"{'By' if game.title else 'Cards by'} {abridged(game.by, 32)}")
    credits += [RULES_CREDIT] if credits else []
    return {
        "game": game.title or "Fight Dice",
        "author": game.by,
        "credits": credits,
        "credit": " · ".join(credits) or CREDIT,
    }


def _index(
    catalogue: Catalogue,
    parts: list[Part],
    formats: Collection[str],
    game: Game,
    pictures: Pictures,
    draw: Callable[[str], Markup],
) -> str:
    shown = list(catalogue.duelists.values()) or every_card(catalogue)
    faces = [faces_of(card, pictures=pictures)[0] for card in shown[: 3 if game.back else 4]]
    context = {"parts": parts, "faces": faces, "formats": formats, "chart": draw(turn_chart())}
    return _render("fight-index.html.j2", game, context)


def _render(template: str, game: Game, context: dict[str, object]) -> str:
    shared = {**looks(game.theme), **_titles(game), "back": back_of(game)}
    return environment("matrixc.fight.emit").get_template(template).render(shared | context)
