"""What VirtualTabletop's buttons do, in its language of routines. No author's text is in here.

The pieces of a kit are made afresh whenever it is chosen, and get new ids. So routines find them
by their properties: `kit`, `group` and `secretOf`.
"""

from typing import Any

Step = dict[str, Any] | str

KEEPER = "routines"
"""The id of the unseen widget that holds the routines."""
BLANK = "blank"
"""The id of an empty widget, off the table, from which new pieces are cloned."""


def call(name: str, **arguments: object) -> Step:
    return {"func": "CALL", "widget": KEEPER, "routine": f"{name}Routine", "arguments": arguments}


def _select(name: str, value: object, **more: object) -> Step:
    return {"func": "SELECT", "property": name, "value": value, **more}


def _set(name: str, value: object, **more: object) -> Step:
    return {"func": "SET", "property": name, "value": value, **more}


def _make(properties: str) -> Step:
    return {"func": "CLONE", "source": [BLANK], "properties": properties}


_DELETE: Step = {"func": "DELETE"}
_IN_TRAY = _select("parent", "${tray}", type="dice", sortBy="activeFace")
_ROLL: Step = {"func": "CLICK", "mode": "ignoreAll"}

ROUTINES: dict[str, list[Step]] = {
    "chooseRoutine": [
        {
            "func": "INPUT",
            "header": "${PROPERTY title OF $choice}",
            "fields": [
                {"type": "text", "text": "This lays out its pieces afresh."},
                {
                    "type": "select",
                    "variable": "at",
                    "value": "${PROPERTY at OF $choice}",
                    "options": "${PROPERTY options OF $choice}",
                },
            ],
        },
        "var kits = ${PROPERTY kits OF $choice}",
        "var kit = ${kits.$at}",
        _set("at", "${at}", collection=["${choice}"]),
        _set("text", "${kit.text}", collection=["${choice}"]),
        _select("kit", "${choice}"),
        _DELETE,
        {"func": "FOREACH", "in": "${kit.pieces}", "loopRoutine": [_make("${value}")]},
        _select("kit", "${choice}"),
        _select("startsShuffled", True, source="DEFAULT"),
        {"func": "SHUFFLE"},
    ],
    "countRoutine": [
        _select("group", "${group}"),
        {"func": "GET", "property": "text"},
        "var amount = parseFloat ${text}",
        "var amount = ${amount} + ${by}",
        "var amount = min ${amount} ${most}",
        "var amount = max ${amount} ${least}",
        _set("text", "${amount}"),
    ],
    "throwRoutine": [_select("group", "${group}"), _ROLL],
    # Dice lie in rows, lowest first, and shrink if there are too many for their tray.
    "arrangeRoutine": [
        _IN_TRAY,
        {"func": "COUNT"},
        _set("text", "${COUNT}", collection=["${tray}-count"]),
        "var shapes = ${PROPERTY shapes OF $tray}",
        "var last = ${shapes.length} - 1",
        "var at = min ${COUNT} ${last}",
        "var shape = ${shapes.$at}",
        "var at = 0",
        {
            "func": "FOREACH",
            "loopRoutine": [
                "var x = ${at} % ${shape.0}",
                "var y = ${at} - ${x}",
                "var y = ${y} / ${shape.0}",
                "var x = ${x} * ${shape.1}",
                "var y = ${y} * ${shape.1}",
                "var at = ${at} + 1",
                _set("x", "${x}"),
                _set("y", "${y}"),
                _set("width", "${shape.2}"),
                _set("height", "${shape.2}"),
            ],
        },
    ],
    "rollRoutine": [_IN_TRAY, _ROLL, call("arrange")],
    "takeRoutine": [{"func": "MOVE", "from": "${pool}", "to": "${tray}"}],
    "addRoutine": [
        _make("${die}"),
        {"func": "GET", "collection": ["${tray}-count"], "property": "onlyVisibleForSeat"},
        _set("onlyVisibleForSeat", "${onlyVisibleForSeat}"),
        # A clone takes its source's place after the tray has arranged it.
        call("arrange"),
    ],
    "dropRoutine": [_select("parent", "${tray}", type="dice", max=1), _DELETE, call("arrange")],
    # A bonus die goes back to nowhere, and only when no die of the pool is left to go.
    "returnRoutine": [
        _IN_TRAY,
        _select("isBonus", True, relation="!=", source="DEFAULT", max=1),
        {"func": "COUNT"},
        {
            "func": "IF",
            "condition": "${COUNT}",
            "thenRoutine": [{"func": "MOVE", "collection": "DEFAULT", "to": "${pool}"}],
            "elseRoutine": [call("drop")],
        },
    ],
    "hideRoutine": [
        _select("secretOf", "${seat}"),
        _set("onlyVisibleForSeat", "${to}"),
        "var isShown = ! ${to}",
        "var isHidden = ! ${isShown}",
        _set("display", "${isHidden}", collection=["${seat}-cover"]),
    ],
    "readyRoutine": [
        call("hide", to="${seat}"),
        _select("secretOf", "${seat}", type="dice"),
        _select("isBonus", True, source="DEFAULT", collection="bonus"),
        {"func": "DELETE", "collection": "bonus"},
        {"func": "MOVE", "collection": "DEFAULT", "to": "${pool}"},
        {"func": "FOREACH", "in": "${trays}", "loopRoutine": [call("arrange", tray="${value}")]},
    ],
}

AT_THE_START: list[Step] = [_select("startsShuffled", True), {"func": "SHUFFLE"}]
