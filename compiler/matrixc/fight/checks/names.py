"""Checks for names that refer to nothing, to two things, or to the wrong kind of thing."""

import re
from collections.abc import Iterable, Iterator

from matrixc.core.diagnostics import Check, Diagnostic, Fix, Label, Severity
from matrixc.core.names import nearest
from matrixc.core.prose import listed, shortened
from matrixc.fight.quantities import COMBAT_ZONE
from matrixc.fight.scope import Scope
from matrixc.fight.syntax import CARDS, DECK_CARDS, GEAR, Definition, Kind, Name, Reference, Use
from matrixc.fight.verbs.standing import BLOCKED

UNKNOWN_NAME = Check(
    "unknown-name",
    Severity.ERROR,
    finds="A card, deck, terrain or map symbol that nothing defines.",
    why="Names are looked up in all the files that are read together, then in the starter set.",
    bad="DUELIST Rin\n  is White Nijna\n",
    good="DUELIST Rin\n  is White Ninja\n",
)

DUPLICATE_NAME = Check(
    "duplicate-name",
    Severity.ERROR,
    finds="Two cards, two arenas, two decks or two duelists with the same name.",
    why="A name must stand for one thing in all the files that are read together. "
    "Taking a name from the starter set is fine: yours replaces it.",
    bad="WARRIOR Pirate\n  energy 12\n\nWARRIOR Pirate\n  energy 14\n",
    good="WARRIOR Pirate\n  energy 12\n\nWARRIOR Pirate Queen\n  energy 14\n",
)

NOT_A_DECK_CARD = Check(
    "not-a-deck-card",
    Severity.ERROR,
    finds="Something in a deck that is neither an Action nor a Companion card.",
    why="Warriors, weapons and equipment lie on the table from the start, and are never drawn.",
    bad="DECK Sprinter\n  39 Dash\n  1 Sai\n",
    good="DECK Sprinter\n  40 Dash\n",
)

WRONG_KIND = Check(
    "wrong-kind",
    Severity.ERROR,
    finds="A duelist who is, carries or plays the wrong kind of thing.",
    why="A duelist is a warrior, carries weapons and equipment, and plays a deck.",
    bad="DUELIST Rin\n  is White Ninja\n  carries Dash\n",
    good="DUELIST Rin\n  is White Ninja\n  carries Sai\n",
)

_WHERE_IT_GOES = {
    Kind.WARRIOR: "a duelist takes a warrior with `is {}`",
    **dict.fromkeys(GEAR, "a duelist takes gear with `carries {}`"),
    **dict.fromkeys(DECK_CARDS, "it goes in a deck, on a line like `4 {}`"),
    Kind.DECK: "a duelist takes a deck with `plays {}`",
    Kind.ARENA: "an arena is chosen when the duel starts, with `--arena`",
    Kind.TERRAIN: "a card puts it on the map with `place {0}`, and an arena with `hex X ({0})`",
    Kind.DUELIST: "a duelist is chosen when the duel starts",
}


def check_duplicates(definitions: Iterable[Definition]) -> Iterator[tuple[Definition, Diagnostic]]:
    """Yield each duplicate name's error twice, once with each of the two definitions."""
    seen: dict[tuple[Kind | None, str], Definition] = {}
    for definition in definitions:
        group = None if definition.kind in CARDS else definition.kind
        first = seen.setdefault((group, definition.key), definition)
        if first is not definition:
            found = DUPLICATE_NAME.at(
                definition.name.span,
                f"there is already {first.kind.with_article} called {shortened(first.name.text)}",
                hint="rename one of the two, or remove it",
                label="defined again",
                related=[Label(first.name.span, "first defined here")],
            )
            yield from ((first, found), (definition, found))


def check_references(definition: Definition, scope: Scope) -> Iterator[Diagnostic]:
    missing = [found for found in definition.references if not scope.resolve(found)]
    for names, gear in _split_names(definition, scope) if missing else ():
        if any(reference.name in names for reference in missing):
            missing = [reference for reference in missing if reference.name not in names]
            yield _split_name(names, gear)
    for reference in missing:
        if other := scope.of_any_kind(reference.name.text):
            yield _wrong_kind(reference, other)
        elif not scope.may_be_unread(reference.name):
            yield _unknown(reference, scope)


def check_terrain(definition: Definition, scope: Scope) -> Iterator[Diagnostic]:
    """Yield an error for terrain that is ignored or asked about, and that nobody can stand on."""
    placed = {reference.name for reference in definition.references}
    for name in (each for each in definition.terrain_named if each not in placed):
        known = [e for own, e in scope.terrain.items() if own.casefold() == name.text.casefold()]
        message = f"there is no terrain called `{shortened(name.text)}`"
        hint = f"name some hexes, as in `hex L ({shortened(name.text)}): -1 move`, or add a TERRAIN"
        if known and all(BLOCKED() in effects for effects in known):
            message = f"nobody can stand on `{shortened(name.text)}`, which is blocked"
            hint = "name other terrain; to slip past a fighter, write `ignore Combat Zone`"
        elif known or scope.may_be_unread(name):
            continue
        elif guess := nearest(name.text, [*scope.terrain, COMBAT_ZONE]):
            hint = f"did you mean `{guess}`?"
        yield UNKNOWN_NAME.at(name.span, message, hint=hint)


def _split_names(
    duelist: Definition, scope: Scope
) -> Iterator[tuple[tuple[Name, ...], Definition]]:
    """Yield each run of names in a list that is really one card's name, cut at its commas."""
    for use in duelist.lines(Use):
        keys = tuple(name.key for name in use.names)
        for start, key in enumerate(keys):
            for parts, gear in scope.gear_with_commas.get(key, {}).items():
                if keys[start : start + len(parts)] == parts:
                    yield use.names[start : start + len(parts)], gear


def _split_name(names: tuple[Name, ...], gear: Definition) -> Diagnostic:
    plain = shortened(" ".join(name.text for name in names))
    return UNKNOWN_NAME.at(
        names[0].span.to(names[-1].span),
        f"`{shortened(gear.name.text)}` is read here as {len(names)} pieces of gear",
        hint=f"commas and semicolons separate what is carried: rename the card, as in `{plain}`",
        related=[Label(gear.name.span, "this name cannot go in a list")],
    )


def _wanted(reference: Reference) -> str:
    return " or ".join(reference.kinds).replace("action or companion", "Action or Companion card")


def _wrong_kind(reference: Reference, other: Definition) -> Diagnostic:
    name = shortened(other.name.text)
    message = f"{name} is {other.kind.with_article}"
    hint = _WHERE_IT_GOES[other.kind].format(name)
    if reference.kinds == (Kind.TERRAIN,):
        hint = f"say what it does on the map under a heading of its own: `TERRAIN {name}`"
    if reference.kinds == DECK_CARDS:
        message += ", and a deck holds only Action and Companion cards"
        return NOT_A_DECK_CARD.at(reference.name.span, message, hint=hint)
    return WRONG_KIND.at(
        reference.name.span,
        f"{message}, not a {_wanted(reference)}".replace("a terrain", "terrain"),
        hint=hint,
    )


def _unknown(reference: Reference, scope: Scope) -> Diagnostic:
    name = reference.name
    message = f"there is no {_wanted(reference)} called `{shortened(name.text)}`"
    guess = _repeated(reference, scope) or _without_extras(reference, scope)
    if guess := guess or scope.nearest(reference):
        fix = Fix(f"Change to `{guess}`", name.span, guess)
        return UNKNOWN_NAME.at(name.span, message, hint=f"did you mean `{guess}`?", fix=fix)
    if name.key in ("none", "nothing") and Kind.WARRIOR not in reference.kinds:
        return UNKNOWN_NAME.at(name.span, message, hint="to have none, leave the line out")
    headings = listed((kind.upper() for kind in reference.kinds), "or")
    hint = f"define it under a {headings} heading, in this file or in one that is read with it"
    return UNKNOWN_NAME.at(name.span, message, hint=hint.replace("a ACTION", "an ACTION"))


def _repeated(reference: Reference, scope: Scope) -> str | None:
    """Return `Sai, Sai` for gear that is written `2 Sai` or `Sai x2`, if there is such gear."""
    pattern = r"(?P<before>[1-9]) ?[x×]? (?P<name>.+)|(?P<named>.+) \(?[x×] ?(?P<after>[1-9])\)?"
    found = re.fullmatch(pattern, reference.name.text) if reference.kinds == GEAR else None
    if not found:
        return None
    single = Reference(Name(found["name"] or found["named"], reference.name.span), GEAR)
    name = single.name.text if scope.resolve(single) else scope.nearest(single)
    return name and ", ".join([name] * int(found["before"] or found["after"]))


def _without_extras(reference: Reference, scope: Scope) -> str | None:
    """Return the names in `the Shadow deck`, `Dash (move)` or `Sai and Bow`, if they exist."""
    name = reference.name
    parts = re.split(" (?:and|&|[+]) ", name.text) if reference.kinds == GEAR else [name.text]
    bare = [re.sub(r"(?i)^(and )?(an? |the )?| deck$| \([^()]*\)$", "", part) for part in parts]
    known = all(scope.resolve(Reference(Name(text, name.span), reference.kinds)) for text in bare)
    return ", ".join(bare) if known else None
