"""Building a project into a folder, and checking a folder against a project."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path

from matrixc.core.errors import UsageError
from matrixc.core.files import remove_scratch_files
from matrixc.core.progress import Progress
from matrixc.core.prose import listed
from matrixc.matrix.emit.products import Link, Roster
from matrixc.output import fonts
from matrixc.output.product import Product
from matrixc.project import output_folder
from matrixc.project.cast import Cast, guests_for, load_cast, rivals
from matrixc.project.credit import credit
from matrixc.project.find import SET_ASIDE
from matrixc.project.load import Project
from matrixc.project.output_folder import Finding, Ledger, State
from matrixc.project.pictures import Artwork, load_artwork

_TYPESET = ("pdf", "png")


@dataclass(frozen=True)
class Request:
    project: Project
    paths: Sequence[Path]
    """The files and folders that the project was read from."""
    into: Path
    formats: frozenset[str]
    paper: str | None = None
    """The paper to use instead of the game's own."""
    bleed: bool = False
    """Whether cards get a margin for a print shop to cut off."""

    @cached_property
    def cast(self) -> Cast:
        return load_cast(self.project)


@dataclass(slots=True)
class Built:
    """What a build did. Paths are below the output folder."""

    written: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    set_aside: list[Path] = field(default_factory=list)
    """Where the leftovers now are from which a sheet can be recovered."""
    abandoned: list[str] = field(default_factory=list)
    """Leftovers that were edited, and so stay."""
    copies: dict[str, Path] = field(default_factory=dict)
    """Edited files that were replaced, each with the copy that was kept."""
    undrawable: dict[str, list[str]] = field(default_factory=dict)
    """PDFs and PNGs, each with its letters that no font has."""
    left_out: list[str] = field(default_factory=list)
    """The sheets of earlier builds, whose own files stay, but which the shared ones now lack."""


def check(request: Request) -> dict[str, State]:
    """Return the state of each file in the requested formats, without drawing or writing any."""
    ledger = Ledger.read(request.into)
    # Pages that link to formats which are not being checked are as they should be.
    wanted = _wanted(request, request.formats | ledger.linked)
    states = {each.path: output_folder.survey(request.into, each, ledger).state for each in wanted}
    return states | dict.fromkeys(_leftovers(request, ledger, states), State.LEFTOVER)


def build(request: Request, progress: Progress, *, force: bool = False) -> Built:
    """Bring the folder up to date. Without `force`, it refuses to replace a file not its own."""
    into = request.into
    output_folder.require_writable(into)
    ledger = Ledger.read(into)
    linked = request.formats | _complete_formats(request, ledger)
    wanted = _wanted(request, linked)
    origins = {product.path: product.origin for product in wanted}
    leftovers = _leftovers(request, ledger, origins)
    output_folder.require_inside(into, [*origins, *leftovers])
    findings = [output_folder.survey(into, product, ledger) for product in wanted]
    stale = (each.product for each in findings if each.state is State.STALE)
    taken_over = (each.path for each in stale if _has_lost_its_source(request, ledger, each))
    untouched = [path for path in leftovers if output_folder.is_untouched(into, path, ledger)]
    last_copies = [path for path in (*untouched, *taken_over) if path in ledger.readable]
    output_folder.require_inside(into, (f"{SET_ASIDE}/{path}" for path in last_copies))
    if not force:
        _refuse_foreign(into, findings)
    due = [finding for finding in findings if _is_due(finding)]
    for folder in {(into / path).parent for path in (*origins, *leftovers)}:
        remove_scratch_files(folder)
    contents = output_folder.make_all(due, progress)
    new = Ledger(
        origins,
        linked if "html" in request.formats else ledger.linked,
        _homes(request, wanted),
        output_folder.stamps_to_keep(into, findings, contents),
        frozenset(each.path for each in wanted if each.is_readable and each.origin),
    )

    built = Built(
        set_aside=[output_folder.set_aside(into, path) for path in last_copies],
        removed=[path for path in untouched if path not in last_copies],
        abandoned=[path for path in leftovers if path not in untouched],
    )
    # The ledger goes first, so that wherever this build stops, the next one knows its files.
    ledger.expecting(new).write(into)
    for finding in due:
        _write(into, finding, contents[finding.product.path], built)
    built.unchanged = sorted(origins.keys() - set(built.written))
    output_folder.remove(into, built.removed)
    ledger = ledger.updated(new, set(_unwanted(request, ledger, origins)))
    ledger.write(into)
    # The Matrix files that are of no one sheet, such as the index, hold only this build's sheets.
    if any(not origins[path] and "/" not in path for path in built.written):
        earlier = (path for path in ledger.origins.keys() - origins if (into / path).exists())
        formats = (path for path in earlier if path.rpartition(".")[2] in request.formats)
        built.left_out = sorted({ledger.origins[path] for path in formats} - {""})
    return built


def _has_lost_its_source(request: Request, ledger: Ledger, product: Product) -> bool:
    """Return whether the file that a product will replace came from a source that is gone."""
    origin, homes = ledger.origins.get(product.path, ""), ledger.homes.get(product.path, ())
    before = {_real(request.into / home / origin) for home in homes}
    if origin == product.origin and before <= set(map(_real, product.sources)):
        return False
    read = {_real(sheet.document.source.path) for sheet in request.project.sheets}
    return all(source in read or not os.path.lexists(source) for source in before)


def _homes(request: Request, products: Iterable[Product]) -> dict[str, frozenset[str]]:
    home = cache(partial(output_folder.home, folder=request.into))
    return {each.path: frozenset(map(home, each.sources)) for each in products if each.sources}


def _wanted(request: Request, linked: Collection[str]) -> list[Product]:
    everything = products(request, linked)
    return [product for product in everything if product.format in request.formats]


def _complete_formats(request: Request, ledger: Ledger) -> frozenset[str]:
    """Return the formats that an earlier build left whole, which pages can go on linking to."""
    earlier = frozenset(path.rpartition(".")[2] for path in ledger.origins) - request.formats
    everything = products(request, earlier) if earlier else []
    return earlier - {each.format for each in everything if not (request.into / each.path).exists()}


def _refuse_foreign(into: Path, findings: Sequence[Finding]) -> None:
    foreign = [into / each.product.path for each in findings if each.state is State.FOREIGN]
    if foreign:
        raise UsageError(
            f"building would replace {listed(foreign)}, which matrixc did not make",
            "build into another folder with -o; or add --force, which keeps a .bak copy",
        )


def _is_due(finding: Finding) -> bool:
    if finding.state is not State.FRESH:
        return True
    # The font that such a file lacked may have been installed since.
    return finding.product.format in _TYPESET and fonts.needs_system_fonts(finding.recipe)


def _write(into: Path, finding: Finding, content: bytes, built: Built) -> None:
    path = finding.product.path
    if finding.state in (State.EDITED, State.FOREIGN):
        built.copies[path] = output_folder.keep_copy(into / path)
    if output_folder.write_changed(into / path, content):
        built.written.append(path)
    if finding.product.format in _TYPESET and (letters := fonts.undrawable(finding.recipe)):
        built.undrawable[path] = letters


def _leftovers(request: Request, ledger: Ledger, wanted: Collection[str]) -> list[str]:
    return [path for path in _unwanted(request, ledger, wanted) if (request.into / path).is_file()]


def _unwanted(request: Request, ledger: Ledger, wanted: Collection[str]) -> list[str]:
    """Return what earlier builds made, in the requested formats, from a source that is gone.

    A file is never among them if the ledger does not say which folder it came from.
    """
    read = {_real(sheet.document.source.path) for sheet in request.project.sheets}
    folders = [_real(path) for path in request.paths if path.is_dir()]
    files = [path for path in request.paths if not path.is_dir()]
    beside = {_real(file.parent) for file in files if file.name in ledger.origins.values()}

    def is_searched(home: Path) -> bool:
        return any(map(home.is_relative_to, folders))

    def is_gone(path: str, origin: str) -> bool:
        """Return whether this build looked where the file came from, and would have made it."""
        homes = {_real(request.into / home) for home in ledger.homes.get(path, ())}
        if not origin:
            return bool(homes) and all(map(is_searched, homes))
        sources = [_real(home / origin) for home in homes if is_searched(home) or home in beside]
        return any(source in read or not os.path.lexists(source) for source in sources)

    return [
        path
        for path, origin in ledger.origins.items()
        if path not in wanted
        and path.rpartition(".")[2] in request.formats
        and is_gone(path, origin)
    ]


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def products(request: Request, linked: Collection[str]) -> list[Product]:
    """Return the files of every format, for both games. Pages link only to the `linked` ones."""
    project, artwork = request.project, load_artwork(request.project)
    paper = request.paper or artwork.game.paper
    game = replace(artwork.game, paper=paper)
    # Cards that are built by themselves need no booklet.
    is_cards_only = not project.entries and not any(path.is_dir() for path in request.paths)
    included = [] if is_cards_only and project.card_files else project.included
    own = [*project.characters, *included]
    roster = Roster(
        own,
        linked,
        guests_for(own),
        request.cast.with_drafts(game, own),
        artwork.portraits,
        *credit(project.entries, own),
        rest_of_cast=rivals(own, request.cast.characters),
    )
    fight_dice = _fight_dice(request, artwork, paper, linked)
    elsewhere = [Link("Fight Dice", "fight-dice/index.html")] if fight_dice else []
    sheets = tuple(entry.document.source.path for entry in project.entries)
    found: list[Product] = []
    for entry in project.entries:
        if entry.character:
            path = entry.document.source.path
            its = roster.products_of(entry.character)
            found += (replace(each, origin=Path(path).name, sources=(path,)) for each in its)
    for character in included:
        found += (replace(each, sources=sheets) for each in roster.products_of(character))
    # The books come after the sheets and charts, from which they are bound.
    found += (replace(each, sources=sheets) for each in roster.shared_products(elsewhere))
    cards = tuple(document.source.path for document in project.card_files)
    return found + [replace(each, sources=cards) for each in fight_dice]


def _fight_dice(
    request: Request, artwork: Artwork, paper: str, linked: Collection[str]
) -> list[Product]:
    if (cards := request.project.cards) is None:
        return []
    # A project of sheets alone need not wait for the other game to load.
    from matrixc.fight.emit.products import products as card_products

    return card_products(
        cards, paper, linked, game=artwork.card_game, pictures=artwork.art, bleed=request.bleed
    )
