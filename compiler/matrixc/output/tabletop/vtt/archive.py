"""Writes tables as one file: a zip of their widgets and their pictures."""

import json
import zlib
from collections.abc import Callable, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from matrixc.core.errors import UsageError
from matrixc.core.files import file_stem
from matrixc.output.product import Product
from matrixc.output.tabletop.images import Image
from matrixc.output.tabletop.table import Table
from matrixc.output.tabletop.vtt.pieces import State

_MOST_JSON = 20 * 2**20


def vtt_product(tables: Sequence[Table], title: str) -> Product:
    """Return the file, in which each table is a variant of the game."""

    def variants(address: Callable[[Image], str]) -> list[str]:
        states = (State(address).of(table, title or tables[0].name) for table in tables)
        return [json.dumps(state, ensure_ascii=False, separators=(",", ":")) for state in states]

    def recipe() -> str:
        images: dict[Image, str] = {}
        written = variants(lambda image: images.setdefault(image, image.stem))
        if max(len(each.encode()) for each in written) > 0.9 * _MOST_JSON:
            raise UsageError(
                "this game has too many pieces for VirtualTabletop",
                "build some of its files by themselves, into another folder with -o",
            )
        return "".join([*written, *(image.recipe for image in images)])

    def make() -> bytes:
        files: dict[str, bytes] = {}
        addresses: dict[Image, str] = {}

        def address(image: Image) -> str:
            if image not in addresses:
                png = image.content()
                crc = int.from_bytes(zlib.crc32(png).to_bytes(4), signed=True)
                addresses[image] = f"/assets/{crc}_{len(png)}"
                files[addresses[image][1:]] = png
            return addresses[image]

        states = {f"{at}.json": each.encode() for at, each in enumerate(variants(address))}
        return zipped(states | files)

    return Product(f"{file_stem(title or 'game')}.vtt", recipe, make)


def zipped(files: dict[str, bytes]) -> bytes:
    """Return a zip that holds no date."""
    saved = BytesIO()
    with ZipFile(saved, "w") as archive:
        for name, content in files.items():
            method = ZIP_DEFLATED if name.endswith(".json") else ZIP_STORED
            archive.writestr(ZipInfo(name), content, method)
    return saved.getvalue()
