"""What a Word paragraph takes from its style: being a heading, and its number in a list."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

_HEADING_STYLE = re.compile(r"heading ?\d|title", re.IGNORECASE)
_BODY_LEVEL = "9"
_LONGEST_ANCESTRY = 20
_BLOCK_DEPTH = 2


def load_part(archive: ZipFile, name: str) -> Element:
    """A part's XML without namespaces, which differ between the two editions of the format."""
    if name not in archive.namelist():
        return Element("missing")
    return _without_namespaces(fromstring(archive.read(name)))


def body_blocks(archive: ZipFile, name: str) -> Iterator[Element]:
    """The document a paragraph or table at a time, since a whole tree takes 16 times its size."""
    with archive.open(name) as part:
        ancestors: list[Element] = []
        for event, element in iterparse(part, ("start", "end")):
            if event == "start":
                ancestors.append(element)
                continue
            ancestors.pop()
            if len(ancestors) == _BLOCK_DEPTH:
                yield _without_namespaces(element)
                ancestors[-1].remove(element)


def _without_namespaces(root: Element) -> Element:
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: text for key, text in element.items()}
    return root


def setting(element: Element, path: str) -> str | None:
    """The value of a property; "on" for one that is merely present."""
    found = element.find(path)
    return None if found is None else found.get("val", "on")


def is_on(element: Element, path: str) -> bool:
    return setting(element, path) not in (None, "0", "false", "off")


class Styles:
    def __init__(self, archive: ZipFile) -> None:
        styles = load_part(archive, "word/styles.xml").findall("style")
        self._styles = {style.get("styleId"): style for style in styles}
        numbering = load_part(archive, "word/numbering.xml")
        self._lists = {found.get("numId"): found for found in numbering.findall("num")}
        self._patterns = {
            found.get("abstractNumId"): found for found in numbering.findall("abstractNum")
        }
        self._counts: Counter[str] = Counter()

    def is_heading(self, paragraph: Element) -> bool:
        if _HEADING_STYLE.fullmatch(self._inherited(paragraph, "name") or ""):
            return True
        return self._inherited(paragraph, "pPr/outlineLvl") not in (None, _BODY_LEVEL)

    def next_number(self, paragraph: Element) -> str:
        """The number that Word shows before an item of a plain numbered list, or nothing."""
        name = self._inherited(paragraph, "pPr/numPr/numId")
        if name is None or name not in self._lists:
            return ""
        if self._inherited(paragraph, "pPr/numPr/ilvl") not in (None, "0"):
            return ""
        pattern = self._patterns.get(setting(self._lists[name], "abstractNumId"))
        level = None if pattern is None else pattern.find("lvl[@ilvl='0']")
        if level is None or setting(level, "numFmt") != "decimal":
            return ""
        restart = setting(self._lists[name], "lvlOverride[@ilvl='0']/startOverride")
        number = int(restart or setting(level, "start") or 0) + self._counts[name]
        self._counts[name] += 1
        return (setting(level, "lvlText") or "%1").replace("%1", str(number)) + " "

    def _inherited(self, paragraph: Element, path: str) -> str | None:
        values = (setting(holder, path) for holder in self._ancestry(paragraph))
        return next((value for value in values if value is not None), None)

    def _ancestry(self, paragraph: Element) -> Iterator[Element]:
        yield paragraph
        name = setting(paragraph, "pPr/pStyle")
        for _ in range(_LONGEST_ANCESTRY):
            if name is None or name not in self._styles:
                return
            yield self._styles[name]
            name = setting(self._styles[name], "basedOn")
