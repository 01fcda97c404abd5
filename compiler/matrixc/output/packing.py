"""Writing objects from several PDFs as one compressed file.

pypdf's own writer keeps a copy of every object until the end, and cannot compress tags, which are
most of a book's objects.
"""

import hashlib
import struct
import zlib
from collections import defaultdict, deque
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, StreamObject

_BUNDLE = 200
"""How many objects are compressed together. A reader unpacks them all to find one."""
_PLACE = struct.Struct(">BIH")
"""A row of the cross-reference stream: 1, an offset and 0, or 2, a bundle and an index in it."""


class Packer:
    """A PDF in the making. An object is written only if another refers to it."""

    def __init__(self, header: str) -> None:
        self._file = BytesIO()
        self._file.write(header.encode() + b"\n%\x80\x80\x80\x80\n")
        self._places = [_PLACE.pack(0, 0, 0xFFFF)]
        self._bundle: dict[int, bytes] = {}
        self._numbers: dict[PdfReader, dict[int, int]] = defaultdict(dict)
        self._waiting: dict[PdfReader, deque[IndirectObject]] = defaultdict(deque)

    def refer(self, original: IndirectObject) -> IndirectObject:
        """Return this file's reference to an object, which is written when its PDF is taken."""
        if original.pdf is self:
            return original
        numbers = self._numbers[original.pdf]
        if original.idnum not in numbers:
            numbers[original.idnum] = self._new_number()
            self._waiting[original.pdf].append(original)
        return IndirectObject(numbers[original.idnum], 0, self)

    def replace(self, old: IndirectObject, new: IndirectObject) -> None:
        """Make references to one object lead to another. Neither may have been referred to yet."""
        self._numbers[old.pdf][old.idnum] = self.refer(new).idnum

    def reserve(self) -> IndirectObject:
        """Return a reference for a new object, which must then be written."""
        return IndirectObject(self._new_number(), 0, self)

    def write(self, reference: IndirectObject, value: Any) -> None:
        """Write an object now. This renumbers the references in it, so it cannot be read again."""
        written = BytesIO()
        self._renumbered(value).write_to_stream(written)
        if issubclass(type(value), StreamObject):
            self._write_loose(reference.idnum, written.getvalue())
            return
        self._bundle[reference.idnum] = written.getvalue()
        if len(self._bundle) == _BUNDLE:
            self._write_bundle()

    def take(self, source: PdfReader) -> None:
        """Write all that is referred to in a PDF, as it now stands, and let go of that PDF."""
        waiting = self._waiting[source]
        while waiting:
            original = waiting.popleft()
            self.write(self.refer(original), source.get_object(original))
        del self._waiting[source], self._numbers[source]

    def finish(self, source: PdfReader) -> bytes:
        """Return the file, with the catalogue and the metadata of the one PDF left to take."""
        root, info = (self.refer(source.trailer.raw_get(key)).idnum for key in ("/Root", "/Info"))
        self.take(source)
        self._write_bundle()
        number, start = self._new_number(), self._file.tell()
        self._places[number] = _PLACE.pack(1, start, 0)
        name = hashlib.sha256(self._file.getvalue()).hexdigest()[:32]
        entries = f"/Root {root} 0 R/Info {info} 0 R/ID[<{name}><{name}>]/Size {number + 1}"
        self._write_stream(number, f"/Type/XRef/W[1 4 2]{entries}", b"".join(self._places))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return self._file.getvalue()

    def _new_number(self) -> int:
        self._places.append(b"")
        return len(self._places) - 1

    def _renumbered(self, value: Any) -> Any:
        # pypdf's classes are protocols, for which `isinstance` is slow.
        if type(value) is IndirectObject:
            return self.refer(value)
        if isinstance(value, dict):
            value.update({key: self._renumbered(each) for key, each in value.items()})
        elif isinstance(value, list):
            value[:] = map(self._renumbered, value)
        return value

    def _write_bundle(self) -> None:
        if not self._bundle:
            return
        number, index, offset = self._new_number(), b"", 0
        for at, (member, written) in enumerate(self._bundle.items()):
            self._places[member] = _PLACE.pack(2, number, at)
            index += b"%d %d " % (member, offset)
            offset += len(written) + 1
        entries = f"/Type/ObjStm/N {len(self._bundle)}/First {len(index)}"
        self._write_stream(number, entries, index + b"\n".join(self._bundle.values()))
        self._bundle.clear()

    def _write_stream(self, number: int, entries: str, content: bytes) -> None:
        packed = zlib.compress(content)
        head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>".encode()
        self._write_loose(number, b"%b\nstream\n%b\nendstream" % (head, packed))

    def _write_loose(self, number: int, written: bytes) -> None:
        self._places[number] = _PLACE.pack(1, self._file.tell(), 0)
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, written))
