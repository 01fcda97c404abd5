"""An SVG's modern CSS, worked out into the plain styles and sRGB colours that any renderer knows.

Paper is white, so of a light and a dark theme the light one is taken.
"""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement

import cssselect2
import tinycss2
from tinycss2.ast import Node

from matrixc.core.prose import shortened
from matrixc.readers.css_values import InvalidValueError, plain_value, with_variables
from matrixc.readers.errors import UnreadableError

Declared = tuple[str, str, bool]
"""A property, its value, and whether it is `!important`."""
Variables = Mapping[str, str]

_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
_MEDIA_THAT_APPLY = re.compile(
    r"(?i)(?:\s|\b(?:only|all|screen|and)\b|\(\s*prefers-color-scheme\s*:\s*light\s*\))*"
)
_MEDIA_THAT_DO_NOT = re.compile(r"(?i)^(?!.*\b(?:not|or)\b).*(?:\bprint\b|prefers-|forced-colors)")


def flatten_styles(root: Element) -> None:
    """Give each element its whole style in its `style` attribute, and empty the style sheets."""
    declared = _cascade(root)
    named = {f"#{element.get('id')}": element for element in root.iter()}
    originals = {element: list(element) for element in root.iter()}
    copies = SubElement(root, root.tag.removesuffix("svg") + "defs")

    def restyle(source: Element, target: Element, inherited: Variables) -> None:
        variables = _variables(declared[source], inherited)
        target.set("style", _style(declared[source], variables))
        for key, link in links[source]:
            # What a `use` shows takes its variables from there, so it needs a copy of its own.
            if variables and (shown := named.get(link)) is not None:
                copies.append(twin := copy.deepcopy(shown))
                for part in twin.iter():
                    part.attrib.pop("id", None)
                twin.set("id", name := f"matrixc-copy-{len(copies)}")
                target.set(key, f"#{name}")
                restyle(shown, twin, variables)
        for child, its_target in zip(originals[source], target, strict=False):
            restyle(child, its_target, variables)

    links = {element: _used(element) for element in originals}
    restyle(root, root, {})


def _used(element: Element) -> list[tuple[str, str]]:
    is_use = element.tag.rpartition("}")[2] == "use"
    return [(key, link.strip()) for key, link in element.items() if is_use and key.endswith("href")]


def _cascade(root: Element) -> dict[Element, list[Declared]]:
    """Take the styles out of a drawing, and return each element's with the strongest last."""
    matcher = cssselect2.Matcher()
    for sheet in root.iterfind(".//{*}style"):
        rules = tinycss2.parse_stylesheet(sheet.text or "")
        fonts = (rule for rule in rules if getattr(rule, "lower_at_keyword", "") == "font-face")
        sheet.text = tinycss2.serialize(fonts)
        for rule in _rules_that_apply(rules):
            for selector in _selectors(rule):
                matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))
    declared = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        found = [(key, value, False) for key, value in element.items() if _is_css(key, value)]
        for _, _, pseudo_element, declarations in matcher.match(wrapper):
            found += () if pseudo_element else declarations
        found += _declarations(element.get("style", ""))
        declared[element] = sorted(found, key=lambda each: each[2])
    for element in declared:
        element.attrib = {key: value for key, value in element.items() if not _is_css(key, value)}
    return declared


def _is_css(attribute: str, value: str) -> bool:
    return attribute in _PAINTS or (attribute != "style" and "var(" in value)


def _selectors(rule: Node) -> list[cssselect2.compiler.CompiledSelector]:
    """Return a rule's selectors or, as in a browser, none if one of them does not compile."""
    try:
        return list(cssselect2.compile_selector_list(rule.prelude))
    except Exception:  # Not every fault of a selector comes as a `SelectorError`.
        return []


def _rules_that_apply(rules: Iterable[Node]) -> Iterator[Node]:
    """Yield the rules that hold on paper, and refuse those of which that is not known."""
    for rule in rules:
        if rule.type not in ("qualified-rule", "at-rule") or not rule.content:
            continue
        inner = tinycss2.parse_blocks_contents(rule.content)
        has_rules = any(each.type in ("qualified-rule", "at-rule") for each in inner)
        kind = getattr(rule, "lower_at_keyword", "")
        prelude = " ".join(tinycss2.serialize(rule.prelude).split())
        media = prelude.split(",") if kind == "media" else []
        if not has_rules:
            yield from () if kind else [rule]
        elif kind in ("layer", "supports") or any(map(_MEDIA_THAT_APPLY.fullmatch, media)):
            yield from (
                () if kind == "supports" and prelude[:3] == "not" else _rules_that_apply(inner)
            )
        elif not ("keyframes" in kind or (media and all(map(_MEDIA_THAT_DO_NOT.match, media)))):
            what = f"@{kind} {prelude}" if kind else f"{prelude} {{ … {{ … }} }}"
            raise UnreadableError(
                f"has CSS that matrixc does not understand (`{shortened(what, 60)}`)",
                "write its styles as plain rules, or save it as PNG",
            )


@lru_cache(maxsize=1024)
def _declarations(css: str) -> tuple[Declared, ...]:
    return tuple(
        (
            each.name if each.name.startswith("--") else each.lower_name,
            tinycss2.serialize(each.value).strip(),
            each.important,
        )
        for each in tinycss2.parse_blocks_contents(css, skip_comments=True)
        if each.type == "declaration"
    )


def _variables(declared: list[Declared], inherited: Variables) -> Variables:
    """Return the value of each variable at an element. One that depends on itself has none."""
    own = {name: value for name, value, _ in declared if name.startswith("--")}
    known = {name: value for name, value in inherited.items() if name not in own}

    def look_up(name: str) -> str | None:
        if name in own:
            with suppress(InvalidValueError):
                known[name] = with_variables(own.pop(name), look_up)
        return known.get(name)

    for name in list(own):
        look_up(name)
    return known


def _style(declared: list[Declared], variables: Variables) -> str:
    """Return the values that win. As in a browser, one that is not valid is passed over."""
    style: dict[str, str] = {}
    for name, value, _ in reversed(declared):
        if name not in style and not name.startswith("--"):
            try:
                style[name] = plain_value(with_variables(value, variables.get))
            except InvalidValueError:
                if "var(" in value:  # It has already won by the time that it is found wanting.
                    style[name] = ""
    return ";".join(f"{name}:{value}" for name, value in reversed(style.items()) if value)
