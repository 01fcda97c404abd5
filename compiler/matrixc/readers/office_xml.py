"""Reading the XML parts of a docx or xlsx. Namespaces are dropped: they differ between editions."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile


class Link(NamedTuple):
    """A part to which another refers. Its kind is a word such as `worksheet` or `styles`."""

    kind: str
    name: str


def links(archive: ZipFile, name: str) -> dict[str, Link]:
    """Return the parts to which a part refers, by id. The name "" stands for the archive."""
    folder, base = posixpath.split(name)
    # Names of parts ignore letter case, and some programs write them with backslashes.
    stored = {each.lower().replace("\\", "/"): each for each in archive.namelist()}
    found = {}
    for link in load_part(
        archive, stored.get(posixpath.join(folder, "_rels", f"{base}.rels").lower(), "")
    ):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        kind = link.get("Type", "").rpartition("/")[2]
        found[link.get("Id", "")] = Link(kind, stored.get(target.lower(), target))
    return found


def load_part(archive: ZipFile, name: str) -> Element:
    """Return a part's XML, or an empty element if there is no such part."""
    if name not in archive.namelist():
        return Element("missing")
    return _without_namespaces(fromstring(read_part(archive, name)))


def read_part(archive: ZipFile, name: str) -> bytes:
    # Without a size, reading would unpack all that a false one hides.
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def stream_part(archive: ZipFile, name: str, depth: int) -> Iterator[Element]:
    """Yield the elements at one depth in turn, since a whole tree takes 16 times a part's size."""
    with archive.open(name) as part:
        ancestors: list[Element] = []
        for event, element in iterparse(part, ("start", "end")):
            if event == "start":
                ancestors.append(element)
                continue
            ancestors.pop()
            if len(ancestors) == depth:
                yield _without_namespaces(element)
                ancestors[-1].remove(element)


def words_in(element: Element) -> str:
    """Return all the text of a header, a drawing or a chart, with a space after each paragraph."""
    pieces = (
        (each.text or "") if each.tag == "t" else " " * (each.tag in ("p", "tab", "br"))
        for each in element.iter()
    )
    return "".join(pieces).strip()


def setting(element: Element, path: str) -> str | None:
    """Return the value of a property, which is "on" if it is present without a value."""
    found = element.find(path)
    return None if found is None else found.get("val", "on")


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def _without_namespaces(root: Element) -> Element:
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: text for key, text in element.items()}
    return root
