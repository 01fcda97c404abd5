"""Files for the page to keep: new ones, and ones that are brought in."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from io import BytesIO
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

from matrixc.core.diagnostics import Severity
from matrixc.core.document import Document
from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.files import file_stem
from matrixc.core.names import name_key
from matrixc.core.prose import counted, listed
from matrixc.core.source import Source
from matrixc.matrix.compile import Entry, compile_sheet
from matrixc.project.book import FONT_SUFFIXES, is_page
from matrixc.project.edit import import_cards, import_sheets, start_game, start_sheet
from matrixc.project.file import File, why_skipped
from matrixc.project.find import CARDS, SHEET, FoundFile
from matrixc.project.load import read_project
from matrixc.project.manifest import MANIFEST
from matrixc.project.settings import SETTINGS, is_settings, load_settings
from matrixc.readers import limits
from matrixc.readers.doubts import with_encoding_told
from matrixc.readers.formats import MARKDOWN_SUFFIXES, TEXT_SUFFIXES
from matrixc.readers.read import read_text
from matrixc.readers.text import decode, split_lines

GAME = Path("/game")

_MOST_TEXT_BYTES = limits.MEGABYTE
_MOST_NOTES = 20
_MOST_ZIPPED_FILES = 2000
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")


class Files(TypedDict):
    files: dict[str, str | bytes]
    notes: list[str]


def new_sheet(name: str) -> Files:
    with _scratch():
        path = start_sheet(name, None, Path(), force=False)
        made = _written([path])
        if taken := _namesake(path.read_text(encoding="utf-8")):
            raise UsageError(
                f"there is already a character called {taken.name}, in `{_path_of(taken)}`",
                "choose another name",
            )
        return made


def new_cards(name: str) -> Files:
    """Return the sample cards, numbered if the game has any of their names."""
    from matrixc.fight.parse.parser import parse_cards

    text = Path(__file__).with_name("new.cards").read_text(encoding="utf-8")
    names = [card.name.text for card in parse_cards(read_text(text, name)).definitions]
    own = map(parse_cards, read_project([GAME]).card_files)
    taken = {card.key for file in own for card in file.definitions}
    marks = (f" {number}" if number > 1 else "" for number in count(1))
    mark = next(m for m in marks if taken.isdisjoint(name_key(each + m) for each in names))
    text = re.sub("|".join(names), lambda found: found[0] + mark, text)
    return {"files": {f"{file_stem(name)}{CARDS}": text}, "notes": []}


def new_settings(title: str) -> Files:
    with _scratch():
        return _written([start_game(title, Path())])


def new_page(title: str, game: str) -> Files:
    """Return a page and, if the game has no settings yet, ones that print it."""
    text = f"# {title}\n\nWrite here, in **Markdown**.\n\n## A heading\n\n- A list\n- of things\n"
    path = f"{file_stem(title)}.md"
    if load_settings(GAME).path:
        return _page(path, text, [])
    settings = str(new_settings(game)["files"][SETTINGS])
    settings = settings.replace('# pages = ["lore.md"]', f'pages = ["{path}"]')
    return {"files": {path: text, SETTINGS: settings}, "notes": []}


def _page(path: str, text: str, notes: list[str]) -> Files:
    if not is_page(GAME / path, load_settings(GAME)):
        notes.append(f'to print it, write `pages = ["{path}"]` under the title in `{SETTINGS}`')
    return {"files": {path: text}, "notes": notes}


def bring_in(name: str, content: Any) -> Files:
    """Return what a file becomes: itself, the files in a zip, or a sheet for each character."""
    path, data = Path(name), content.to_bytes()
    suffix = path.suffix.lower()
    if suffix == ".zip":
        return _unzipped(data)
    if suffix in _PICTURES:
        return {"files": {f"art/{name}": data}, "notes": []}
    if suffix in FONT_SUFFIXES:
        return {"files": {f"fonts/{name}": data}, "notes": []}
    if suffix in MARKDOWN_SUFFIXES:
        text, notes = _text(data, path)
        file = File.of(
            FoundFile(GAME / path, named=False), read_text(text, name), load_settings(GAME)
        )
        if not (file.holds_sheet or file.holds_cards or why_skipped(file)):
            return _page(name, text, notes)
    if suffix in (SHEET, CARDS) or is_settings(path):
        text, notes = _text(data, path)
        return {
            "files": {SETTINGS if is_settings(path) else path_for(name, text): text},
            "notes": notes,
        }
    with _scratch():
        path.write_bytes(data)
        return _imported(path)


def path_for(path: str, text: str) -> str:
    """Return the path for a file that joins the game.

    A second sheet for a character gets the path of the first, which the page then numbers. Under a
    name of its own it might pass for the original, and push the author's out.
    """
    taken = _namesake(text) if Path(path).suffix.lower() == SHEET else None
    return _path_of(taken) if taken and _path_of(taken).lower().endswith(SHEET) else path


def _namesake(text: str) -> Entry | None:
    """Return a character of the game that has the name of one in a sheet."""
    names = {name_key(entry.name) for entry in compile_sheet(read_text(text, "")).entries}
    return next((e for e in read_project([GAME]).entries if name_key(e.name) in names), None)


def _path_of(entry: Entry) -> str:
    return str(Path(entry.document.source.path).absolute().relative_to(GAME))


def _imported(path: Path) -> Files:
    project = read_project([path], otherwise=load_settings(GAME), own=GAME)
    for _, written, total in import_cards(project, Path("imported")):
        notes = [f"read {counted(total, 'Fight Dice definition')} from {path}", *project.notes]
        # What the new file has as comments or as rules for people, the editor will not point out.
        lost = (
            (found for file in project.cards.files for found in file.diagnostics)
            if project.cards
            else ()
        )
        notes += (f"line {found.line}: {found.message}" for found in islice(lost, _MOST_NOTES))
        return {"files": {written.name: _text(written.read_bytes(), written)[0]}, "notes": notes}
    imported, diagnostics = import_sheets(project, Path("imported"), force=False)
    if not imported:
        first = min(diagnostics, key=lambda found: found.severity is not Severity.ERROR)
        raise UsageError(first.message, first.hint)
    ((_, sheets, passed_over),) = imported
    files: dict[str, str | bytes] = {}
    for each in sheets:
        text = _text(each.path.read_bytes(), each.path)[0]
        place = path_for(each.path.name, text)
        # Several of them may have their namesakes in one file.
        while place in files:
            place = f"{place.removesuffix(SHEET)} (2){SHEET}"
        files[place] = text
    names = listed([each.name for each in sheets], most=8)
    notes = [f"read {counted(len(sheets), 'character')} from {path}: {names}", *project.notes]
    notes += (f"passed over {each}" for each in passed_over)
    # The editor shows what is wrong with the new sheets, but not what reading the file has lost.
    notes += dict.fromkeys(found.message for found in diagnostics if found.path == str(path))
    return {"files": files, "notes": notes}


def _unzipped(data: bytes) -> Files:
    files: dict[str, str | bytes] = {}
    notes, left_out = [], []
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            for path, entry in _authors_files(archive).items():
                if not (_is_text(path) or path.suffix.lower() in (*_PICTURES, *FONT_SUFFIXES)):
                    left_out.append(path)
                    continue
                # Without a size, reading would unpack all that a false one hides.
                content = archive.open(entry).read(entry.file_size)
                try:
                    kept, said = _text(content, path) if _is_text(path) else (content, [])
                    files[str(path)] = kept
                except MatrixcError as error:
                    said = [f"left out {path}: {error.message}"]
                notes += said
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise UsageError("this zip is damaged, or has a password", "zip it again") from error
    if not any(isinstance(content, str) for content in files.values()):
        hint = "; ".join(notes) or "to import a document, open it by itself"
        raise UsageError("this zip holds no sheets or cards", hint)
    if left_out:
        notes.append(f"left out {listed(left_out, most=5)}: open a document by itself")
    return {"files": files, "notes": notes}


def _is_text(path: Path) -> bool:
    return path.suffix.lower() in TEXT_SUFFIXES or is_settings(path)


def _authors_files(archive: zipfile.ZipFile) -> dict[Path, zipfile.ZipInfo]:
    """Return a zip's files by their paths in its game, without hidden ones and a build's."""
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    texts = (entry for entry in entries if _is_text(Path(entry.filename)))
    if (
        len(entries) > _MOST_ZIPPED_FILES
        or sum(entry.file_size for entry in texts) > limits.TEXT_BYTES
        or sum(entry.file_size for entry in entries) > limits.UNPACKED_BYTES
    ):
        raise UsageError(
            f"this zip holds more than the limit of {_MOST_ZIPPED_FILES:,} files, "
            f"{limits.TEXT_BYTES // limits.MEGABYTE} MB of text or "
            f"{limits.UNPACKED_BYTES // limits.MEGABYTE} MB in all",
            "zip only the game's sheets, cards and pictures",
        )
    paths = {Path(entry.filename.replace("\\", "/").lstrip("/")): entry for entry in entries}
    sources = {path.parent for path in paths if path.suffix.lower() in (SHEET, CARDS)}
    built = {path.parent for path in paths if path.name == MANIFEST} - sources
    paths = {
        path: entry
        for path, entry in paths.items()
        if not any(part.startswith((".", "__MACOSX")) for part in path.parts)
        and built.isdisjoint(path.parents)
    }
    while len({path.parts[0] for path in paths}) == 1 and all(p.parent.parts for p in paths):
        paths = {Path(*path.parts[1:]): entry for path, entry in paths.items()}
    return paths


def _text(data: bytes, path: Path) -> tuple[str, list[str]]:
    """Return a file's text, and a note if its encoding is a guess, which no later check can see."""
    if len(data) > _MOST_TEXT_BYTES:
        raise UsageError(
            f"it has more than the playground's limit of {_MOST_TEXT_BYTES // limits.MEGABYTE} MB "
            "of text",
            limits.SPLIT_IT,
        )
    text, form = decode(data)
    text = "\n".join(split_lines(text)).removesuffix("\n") + "\n" * text.endswith(("\n", "\r"))
    told = with_encoding_told(Document(Source(str(path), split_lines(text))), form.encoding)
    warnings = (f"`{path}`: {found.message}; {found.hint}" for found in told.diagnostics)
    return text, [*(f"`{path}` was {guess}" for guess in told.guesses), *warnings]


def _written(paths: list[Path]) -> Files:
    return {"files": {str(path): path.read_text(encoding="utf-8") for path in paths}, "notes": []}


@contextmanager
def _scratch() -> Iterator[None]:
    """Work in an empty folder. The game's own is only the page's to change."""
    with TemporaryDirectory() as folder, chdir(folder):
        yield
