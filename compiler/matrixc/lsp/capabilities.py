"""What the editor has said that it understands, beyond the protocol's first version."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from lsprotocol import types


@dataclass(frozen=True, slots=True)
class Capabilities:
    hover_format: types.MarkupKind
    related_information: bool
    diagnostic_versions: bool
    nested_symbols: bool
    any_symbol_kind: bool
    code_actions: bool
    preferred_actions: bool
    watches_files: bool
    refreshes_tokens: bool

    @classmethod
    def of(cls, client: types.ClientCapabilities) -> Capabilities:
        def get(path: str) -> Any:
            found: Any = client
            for name in path.split("."):
                found = found and getattr(found, name)
            return found

        def has(path: str) -> bool:
            return bool(get(f"text_document.{path}"))

        # An editor lists its formats with the one that it prefers first.
        formats = get("text_document.hover.content_format") or [types.MarkupKind.PlainText]
        return cls(
            hover_format=formats[0],
            related_information=has("publish_diagnostics.related_information"),
            diagnostic_versions=has("publish_diagnostics.version_support"),
            nested_symbols=has("document_symbol.hierarchical_document_symbol_support"),
            any_symbol_kind=has("document_symbol.symbol_kind.value_set"),
            code_actions=has("code_action.code_action_literal_support"),
            preferred_actions=has("code_action.is_preferred_support"),
            watches_files=bool(get("workspace.did_change_watched_files.dynamic_registration")),
            refreshes_tokens=bool(get("workspace.semantic_tokens.refresh_support")),
        )
