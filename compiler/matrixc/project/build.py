"""Building a project into a folder, and checking a folder against a project."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from matrixc.core.errors import UsageError
from matrixc.core.progress import Progress
from matrixc.core.prose import listed
from matrixc.matrix.emit.products import Link, Roster
from matrixc.output import fonts
from matrixc.output.product import Product
from matrixc.project import output_folder
from matrixc.project.load import Project
from matrixc.project.output_folder import Finding, Ledger, State


@dataclass(frozen=True, slots=True)
class Request:
    project: Project
    paths: Sequence[Path]
    """The files and folders that the project was read from."""
    into: Path
    formats: frozenset[str]
    paper: str


@dataclass(slots=True)
class Built:
    """What a build did. Paths are below the output folder."""

    written: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    abandoned: list[str] = field(default_factory=list)
    """Leftovers that were edited, and so stay."""
    copies: dict[str, Path] = field(default_factory=dict)
    """Edited files that were replaced, each with the copy that was kept."""
    undrawable: dict[str, list[str]] = field(default_factory=dict)
    """PDFs, each with its letters that no font has."""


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
    findings = [output_folder.survey(into, product, ledger) for product in _wanted(request, linked)]
    if not force:
        _refuse_foreign(into, findings)
    due = [finding for finding in findings if _is_due(finding)]
    built = Built()
    for finding, content in zip(due, output_folder.make_all(due, progress), strict=True):
        _write(into, finding, content, built)

    made = {finding.product.path: finding.product.origin for finding in findings}
    built.unchanged = sorted(made.keys() - set(built.written))
    for path in _leftovers(request, ledger, made):
        (built.removed if output_folder.is_untouched(into, path) else built.abandoned).append(path)
    output_folder.remove(into, built.removed)
    dropped = set(_unwanted(request, ledger, made))
    origins = {path: origin for path, origin in ledger.origins.items() if path not in dropped}
    Ledger(origins | made, linked if "html" in request.formats else ledger.linked).write(into)
    return built


def _wanted(request: Request, linked: Collection[str]) -> list[Product]:
    everything = _products(request.project, request.paper, linked)
    return [product for product in everything if product.format in request.formats]


def _complete_formats(request: Request, ledger: Ledger) -> frozenset[str]:
    """Return the formats that an earlier build left whole, which pages can go on linking to."""
    earlier = frozenset(path.rpartition(".")[2] for path in ledger.origins) - request.formats
    everything = _products(request.project, request.paper, earlier) if earlier else []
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
    # The font that such a PDF lacked may have been installed since.
    return finding.product.format == "pdf" and fonts.needs_system_fonts(finding.recipe)


def _write(into: Path, finding: Finding, content: bytes, built: Built) -> None:
    path = finding.product.path
    if finding.state in (State.EDITED, State.FOREIGN):
        built.copies[path] = output_folder.keep_copy(into / path)
    if output_folder.write_changed(into / path, content):
        built.written.append(path)
    if finding.product.format == "pdf" and (letters := fonts.undrawable(finding.recipe)):
        built.undrawable[path] = letters


def _leftovers(request: Request, ledger: Ledger, wanted: Collection[str]) -> list[str]:
    return [path for path in _unwanted(request, ledger, wanted) if (request.into / path).is_file()]


def _unwanted(request: Request, ledger: Ledger, wanted: Collection[str]) -> list[str]:
    """Return what earlier builds made, in the requested formats, from a source that is gone."""
    read = {Path(sheet.document.source.path).name for sheet in request.project.sheets}
    whole_folder = any(path.is_dir() for path in request.paths)
    built_before = any(path.name in ledger.origins.values() for path in request.paths)
    homes = {path.parent for path in request.paths}

    def is_gone(origin: str) -> bool:
        if not origin:
            return whole_folder
        # Building one sheet by name must not cost the others their files.
        still_there = any((home / origin).exists() for home in homes)
        return origin in read or ((whole_folder or built_before) and not still_there)

    return [
        path
        for path, origin in ledger.origins.items()
        if path not in wanted and path.rpartition(".")[2] in request.formats and is_gone(origin)
    ]


def _products(project: Project, paper: str, linked: Collection[str]) -> list[Product]:
    """Return the files of every format, for both games. Pages link only to the `linked` ones."""
    roster = Roster(project.characters, paper, linked)
    fight_dice = _fight_dice(project, paper, linked)
    elsewhere = [Link("Fight Dice", "fight-dice/index.html")] if fight_dice else []
    found = roster.shared_products(elsewhere)
    for entry in project.entries:
        if entry.character:
            origin = Path(entry.document.source.path).name
            found += (replace(each, origin=origin) for each in roster.products_of(entry.character))
    return found + fight_dice


def _fight_dice(project: Project, paper: str, linked: Collection[str]) -> list[Product]:
    if project.cards is None:
        return []
    # A project of sheets alone need not wait for the other game to load.
    from matrixc.fight.emit.products import products as card_products

    return card_products(project.cards, paper, linked)
