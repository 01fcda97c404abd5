"""Building a project into a folder, and checking a folder against a project."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple

from matrixc.core.errors import UsageError
from matrixc.core.files import real_path, remove_scratch_files
from matrixc.core.progress import Progress
from matrixc.core.prose import listed
from matrixc.fight.emit.products import products as card_products
from matrixc.fight.emit.tabletop import tables as card_tables
from matrixc.matrix.emit.products import Link, Roster
from matrixc.output import fonts
from matrixc.output.formats import TTS_FOLDER, format_of
from matrixc.output.product import Product
from matrixc.output.tabletop import tts
from matrixc.output.tabletop.vtt.archive import vtt_product
from matrixc.project.cast import Cast, default_opponents, load_cast, rivals
from matrixc.project.credit import credit
from matrixc.project.manifest import SET_ASIDE, Manifest, Record
from matrixc.project.output_folder import OutputFolder, State
from matrixc.project.pictures import Artwork, load_artwork
from matrixc.project.project import Project, characters_of
from matrixc.project.stamps import (
    holds_stamp,
    recipe_hash,
    stamp_text,
    stamped,
    with_unix_line_ends,
)

_TYPESET = ("pdf", "png", "tts", "vtt")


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
    image_address: str = ""
    """Where Tabletop Simulator will find its pictures, if not in the output folder."""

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
    """The new paths of the leftovers from which a sheet can be recovered."""
    abandoned: list[str] = field(default_factory=list)
    """Leftovers that were edited, and so stay."""
    copies: dict[str, Path] = field(default_factory=dict)
    """Edited files that were replaced, each with the copy that was kept."""
    undrawable: dict[str, list[str]] = field(default_factory=dict)
    """PDFs and PNGs, each with its letters that no font has."""
    left_out: list[str] = field(default_factory=list)
    """Sheets of earlier builds whose files stay, but which the index and the books now lack."""


class _Target(NamedTuple):
    """A file that a build is asked for, and the state in which it finds it."""

    product: Product
    recipe: str
    state: State


def compare(request: Request) -> dict[str, State]:
    """Return the state of each file in the requested formats, without drawing or writing any."""
    folder = OutputFolder(request.into)
    # Pages that link to formats which are not being checked are as they should be.
    wanted = _wanted(request, request.formats | folder.manifest.linked)
    states = {each.path: folder.state(each, each.recipe()) for each in wanted}
    obsolete = _obsolete(request, folder.manifest, states)
    return states | {path: State.LEFTOVER for path in obsolete if (request.into / path).is_file()}


def build(request: Request, progress: Progress, *, force: bool = False) -> Built:
    """Bring the folder up to date. Without `force`, refuse to replace a file that no build made."""
    folder, into = OutputFolder(request.into), request.into
    folder.require_writable()
    old = folder.manifest
    linked = request.formats | _complete_formats(request, old)
    wanted = {product.path: product for product in _wanted(request, linked)}
    obsolete = set(_obsolete(request, old, wanted))
    leftovers = [path for path in old.files if path in obsolete and (into / path).is_file()]
    folder.require_inside([*wanted, *leftovers])
    targets = [
        _Target(each, recipe := each.recipe(), folder.state(each, recipe))
        for each in wanted.values()
    ]
    stale = (each.product for each in targets if each.state is State.STALE)
    taken_over = (
        each.path for each in stale if _has_lost_its_source(request, old[each.path], each)
    )
    untouched = list(filter(folder.is_untouched, leftovers))
    last_copies = [path for path in (*untouched, *taken_over) if old[path].is_readable]
    folder.require_inside(f"{SET_ASIDE}/{path}" for path in last_copies)
    if not force:
        _refuse_foreign(into, targets)
    for inner in {(into / path).parent for path in (*wanted, *leftovers)}:
        remove_scratch_files(inner)
    faces = load_artwork(request.project).game.theme.faces
    outdated = [each for each in targets if _is_outdated(each, faces)]
    made = _make_all(outdated, progress)
    records = {each.product.path: _record(folder, each, made) for each in targets}

    built = Built(
        set_aside=list(map(folder.set_aside, last_copies)),
        removed=[path for path in untouched if path not in last_copies],
        abandoned=[path for path in leftovers if path not in untouched],
    )
    # The manifest goes first, so that wherever this build stops, the next one knows its files.
    old_or_new = {
        path: new._replace(stamps=tuple(dict.fromkeys(old[path].stamps + new.stamps)))
        for path, new in records.items()
    }
    folder.write_manifest(Manifest(old.files | old_or_new, old.linked))
    for target in outdated:
        _write(folder, target, made[target.product.path], built)
        if target.product.format in _TYPESET and (lost := fonts.undrawable(target.recipe, faces)):
            built.undrawable[target.product.path] = lost
    built.unchanged = sorted(wanted.keys() - set(built.written))
    for path in built.removed:
        folder.remove(path)
    kept = {path: old[path] for path in old.files.keys() - obsolete - wanted.keys()}
    folder.write_manifest(
        Manifest(kept | records, linked if "html" in request.formats else old.linked)
    )
    # The Matrix files that are of no one sheet, such as the index, hold only this build's sheets.
    if any(not wanted[path].origin and "/" not in path for path in built.written):
        earlier = (path for path in kept if format_of(path) in request.formats)
        built.left_out = sorted(
            {old[path].origin for path in earlier if (into / path).exists()} - {""}
        )
    return built


def products(request: Request, linked: Collection[str]) -> list[Product]:
    """Return the files of every format, for both games. Pages link only to the `linked` ones."""
    project, artwork = request.project, load_artwork(request.project)
    paper = request.paper or artwork.game.paper
    included = characters_of(request.cast.included(project))
    if project.cards and not (project.entries or any(path.is_dir() for path in request.paths)):
        included = []  # Cards that are built by themselves need no booklet.
    printed = [*project.characters, *included]
    roster = Roster(
        printed,
        linked,
        default_opponents(printed),
        request.cast.with_drafts(replace(artwork.game, paper=paper), printed),
        artwork.portraits,
        *credit(project.entries, printed),
        rest_of_cast=rivals(printed, request.cast.characters),
    )
    found: list[Product] = []
    for entry in project.entries:
        if entry.character:
            path = entry.document.source.path
            its = roster.products_of(entry.character)
            found += (replace(each, origin=Path(path).name, sources=(path,)) for each in its)
    elsewhere = [Link("Fight Dice", "fight-dice/index.html")] if project.cards else []
    # The books come after the sheets and charts, from which they are bound.
    shared = chain(*map(roster.products_of, included), roster.shared_products(elsewhere))
    sheets = tuple(entry.document.source.path for entry in project.entries)
    found += (replace(each, sources=sheets) for each in shared)
    if project.cards:
        game = artwork.card_game
        of_cards = card_products(
            project.cards,
            paper,
            linked,
            # A game with characters has its pages in the booklet.
            game=replace(game, introduction=(), pages=()) if printed else game,
            pictures=artwork.art,
            bleed=request.bleed,
        )
        cards = tuple(document.source.path for document in project.card_files)
        found += (replace(each, sources=cards) for each in of_cards)
    if not request.formats.isdisjoint(("tts", "vtt")):
        found += _tabletops(request, roster, artwork)
    return found


def _tabletops(request: Request, roster: Roster, artwork: Artwork) -> list[Product]:
    project, title = request.project, artwork.game.title
    tables = roster.tables()
    tables += card_tables(project.cards, artwork.card_game, artwork.art) if project.cards else []
    if not tables:
        return []
    address = request.image_address or tts.local_address(real_path(request.into) / TTS_FOLDER)
    documents = (*(entry.document for entry in project.entries), *project.card_files)
    sources = tuple(document.source.path for document in documents)
    made = [*tts.products(tables, title, address), vtt_product(tables, title)]
    return [replace(each, sources=sources) for each in made]


def _wanted(request: Request, linked: Collection[str]) -> list[Product]:
    return [each for each in products(request, linked) if each.format in request.formats]


def _complete_formats(request: Request, manifest: Manifest) -> frozenset[str]:
    """Return the other formats of which no file is missing, so that pages can link to them."""
    earlier = frozenset(map(format_of, manifest.files)) - request.formats
    everything = products(request, earlier) if earlier else []
    return earlier - {each.format for each in everything if not (request.into / each.path).exists()}


def _obsolete(request: Request, manifest: Manifest, wanted: Collection[str]) -> list[str]:
    """Return the files of earlier builds that this one would make, if their sources still did.

    So a file is never obsolete if its sources are elsewhere, or the manifest does not say where.
    """
    read = {real_path(sheet.document.source.path) for sheet in request.project.sheets}
    searched = [real_path(path) for path in request.paths if path.is_dir()]
    # If a source is named again, so that its folder is known to be there, the rest are looked for.
    origins = {each.origin for each in manifest.files.values()}
    named = (path for path in request.paths if not path.is_dir() and path.name in origins)
    beside = {real_path(path.parent) for path in named}

    def is_searched(folder: Path) -> bool:
        return any(map(folder.is_relative_to, searched))

    def is_obsolete(record: Record) -> bool:
        folders = {real_path(request.into / each) for each in record.folders}
        if not record.origin:
            return bool(folders) and all(map(is_searched, folders))
        seen = (each for each in folders if is_searched(each) or each in beside)
        sources = (real_path(each / record.origin) for each in seen)
        return any(source in read or not os.path.lexists(source) for source in sources)

    return [
        path
        for path, record in manifest.files.items()
        if path not in wanted and format_of(path) in request.formats and is_obsolete(record)
    ]


def _has_lost_its_source(request: Request, record: Record, product: Product) -> bool:
    """Return whether the file that a product will replace came from a source that is gone."""
    before = {real_path(request.into / each / record.origin) for each in record.folders}
    if record.origin == product.origin and before <= set(map(real_path, product.sources)):
        return False
    read = {real_path(sheet.document.source.path) for sheet in request.project.sheets}
    return all(source in read or not os.path.lexists(source) for source in before)


def _refuse_foreign(into: Path, targets: Sequence[_Target]) -> None:
    if foreign := [into / each.product.path for each in targets if each.state is State.FOREIGN]:
        raise UsageError(
            f"building would replace {listed(foreign)}, which matrixc did not make",
            "build into another folder with -o; or add --force, which keeps a .bak copy",
        )


def _is_outdated(target: _Target, faces: fonts.Faces) -> bool:
    if target.state is not State.FRESH:
        return True
    # The font that such a file lacked may have been installed since.
    return target.product.format in _TYPESET and fonts.needs_system_fonts(target.recipe, faces)


def _make_all(targets: Sequence[_Target], progress: Progress) -> dict[str, bytes]:
    """Make every file's content without writing any, so that a failure changes nothing."""

    def make(target: _Target) -> tuple[str, bytes]:
        path = target.product.path
        return path, stamped(path, target.product.make(), recipe_hash(target.recipe))

    # Typst and Graphviz work outside the interpreter's lock, so threads are enough.
    # Unlike an executor's, this pool's threads are not waited for after Ctrl-C.
    made: dict[str, bytes] = {}
    with ThreadPool(min(8, os.cpu_count() or 1)) as pool:
        for path, content in pool.imap_unordered(make, targets):
            made[path] = content
            progress(len(made), len(targets))
    return made


def _record(folder: OutputFolder, target: _Target, made: Mapping[str, bytes]) -> Record:
    """Return the manifest's record of a file that is up to date, or newly `made`."""
    product, path = target.product, target.product.path
    folders = frozenset(map(folder.way_to, product.sources)) or folder.manifest[path].folders
    record = Record(product.origin, folders, (), product.is_readable and bool(product.origin))
    if holds_stamp(path):
        return record
    content = with_unix_line_ends(path, made.get(path) or folder.read(path) or b"")
    return record._replace(stamps=(stamp_text(path, content, recipe_hash(target.recipe)),))


def _write(folder: OutputFolder, target: _Target, content: bytes, built: Built) -> None:
    path = target.product.path
    if target.state in (State.EDITED, State.FOREIGN):
        built.copies[path] = folder.back_up(path)
    if folder.write(path, content):
        built.written.append(path)
