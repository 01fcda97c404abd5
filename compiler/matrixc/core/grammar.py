"""Lark set-up.

Working out a grammar's LALR tables takes longer than checking six characters, so the tables are
kept in `grammar/tables/`. `make derived` writes them. They are used only with
the grammar and the Lark that they were made from; otherwise the grammar is compiled afresh.
Lark's own `cache=True` is no option: it unpickles from a folder that other users can write to.
"""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Transformer
from lark.grammar import Rule
from lark.lexer import TerminalDef

from matrixc.core.bundled import bundled
from matrixc.core.files import write_whole


def load_grammar(
    name: str,
    starts: Sequence[str],
    transformer: Transformer[Any, Any] | None = None,
    *,
    strict: bool = False,
) -> Lark:
    """An LALR parser for `grammar/NAME.lark`. `strict` is slow, so only the tests ask for it."""
    tables = None if strict else stored_tables(name)
    if tables is None or tables["data"]["options"]["start"] != list(starts):
        return _compile(name, starts, transformer=transformer, strict=strict)
    memo = {int(number): entry for number, entry in tables["memo"].items()}
    # This is how the parsers made by Lark's stand-alone tool load their tables.
    load: Any = Lark._load_from_dict
    parser: Lark = load(_with_number_keys(tables["data"]), memo, transformer=transformer)
    return parser


def stored_tables(name: str) -> dict[str, Any] | None:
    """None if there are none, or they are out of date."""
    path = _tables_path(name)
    tables: dict[str, Any] = json.loads(path.read_bytes()) if path.exists() else {}
    return tables if tables.get("made_from") == _fingerprint(name) else None


def store_tables(name: str, starts: Sequence[str]) -> None:
    data, memo = _compile(name, starts, strict=True).memo_serialize([TerminalDef, Rule])
    tables = {"made_from": _fingerprint(name), "data": data, "memo": memo}
    # A terminal's flags are a set.
    text = json.dumps(tables, separators=(",", ":"), default=sorted)
    write_whole(_tables_path(name), f"{text}\n".encode())


def _compile(name: str, starts: Sequence[str], **options: Any) -> Lark:
    path = bundled("grammar") / f"{name}.lark"
    return Lark.open(str(path), parser="lalr", start=list(starts), **options)


def _tables_path(name: str) -> Path:
    return bundled("grammar") / "tables" / f"{name}.json"


def _fingerprint(name: str) -> str:
    files = (bundled("grammar") / f"{each}.lark" for each in (name, "common"))
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    return f"lark {lark.__version__}, grammar {zlib.crc32(text.encode()):08x}"


def _with_number_keys(data: dict[str, Any]) -> dict[str, Any]:
    """JSON has turned the numbers of the states and tokens into strings."""
    table = data["parser"]["parser"]
    table["tokens"] = {int(number): token for number, token in table["tokens"].items()}
    table["states"] = {
        int(state): {int(token): action for token, action in actions.items()}
        for state, actions in table["states"].items()
    }
    return data
