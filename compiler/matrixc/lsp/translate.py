"""The compiler's places and answers in the protocol's terms."""

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types
from pygls.workspace import PositionCodec

from matrixc.core.diagnostics import Diagnostic, Severity
from matrixc.core.ide import Completions, Cursor, Edit, Highlight, Hover, Symbol
from matrixc.core.source import Source, Span
from matrixc.core.text import printable
from matrixc.lsp.capabilities import Capabilities
from matrixc.lsp.workspace import Buffer, Workspace
from matrixc.readers.text import LINE_END, split_lines

_BOM = "\ufeff"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}
_SYMBOL_KINDS = {
    "character": types.SymbolKind.Class,
    "table": types.SymbolKind.Struct,
    "card": types.SymbolKind.Event,
    "arena": types.SymbolKind.Namespace,
    "deck": types.SymbolKind.Array,
    "duelist": types.SymbolKind.Object,
}
_LAST_ORIGINAL_SYMBOL_KIND = types.SymbolKind.Array
_COMPLETION_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "name": types.CompletionItemKind.Reference,
    "effect": types.CompletionItemKind.Function,
}
_TOKEN_TYPES = {
    "name": types.SemanticTokenTypes.Class,
    "heading": types.SemanticTokenTypes.Namespace,
    "number": types.SemanticTokenTypes.Number,
    "keyword": types.SemanticTokenTypes.Keyword,
    "reference": types.SemanticTokenTypes.Type,
    "effect": types.SemanticTokenTypes.Function,
    "ending": types.SemanticTokenTypes.Macro,
    "field": types.SemanticTokenTypes.Property,
    "text": types.SemanticTokenTypes.String,
    "comment": types.SemanticTokenTypes.Comment,
}
_TOKEN_NUMBERS = {kind: number for number, kind in enumerate(_TOKEN_TYPES)}
LEGEND = types.SemanticTokensLegend([each.value for each in _TOKEN_TYPES.values()], [])


class Translator:
    """Serves one request about `buffer`, in the positions and forms that the editor knows."""

    def __init__(
        self, buffer: Buffer, workspace: Workspace, codec: PositionCodec, editor: Capabilities
    ) -> None:
        self._buffer, self._workspace, self._codec, self._editor = buffer, workspace, codec, editor

    def cursor(self, position: types.Position) -> Cursor:
        text = _line(self._buffer.file.document.source, position.line + 1)
        within = types.Position(0, min(position.character, self._codec.client_num_units(text)))
        offset = self._codec.position_from_client_units([text], within).character
        return Cursor(position.line + 1, offset + 1, text)

    def range(self, span: Span) -> types.Range:
        return types.Range(
            self._position(span.line, _line(span.source, span.line)[: span.column - 1]),
            self._position(span.end_line, _line(span.source, span.end_line)[: span.end_column - 1]),
        )

    def location(self, span: Span) -> types.Location:
        return types.Location(self._uri(span.source.path), self.range(span))

    def diagnostic(self, found: Diagnostic) -> types.Diagnostic:
        hints = (f"help: {hint}" for hint in found.hint.split("\n") if hint)
        related = [
            types.DiagnosticRelatedInformation(self.location(span), printable(text))
            for span, text in found.related
            if self._editor.related_information
        ]
        return types.Diagnostic(
            range=self.range(found.span),
            message="\n".join(map(printable, filter(None, (found.message, found.label, *hints)))),
            severity=_SEVERITIES[found.severity],
            code=found.code,
            source="matrixc",
            related_information=related or None,
        )

    def changes(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for span, text in edits:
            edit = types.TextEdit(self.range(span), self._with_own_line_ends(text))
            changes.setdefault(self._uri(span.source.path), []).append(edit)
        return types.WorkspaceEdit(changes=changes)

    def replacement(self, text: str) -> list[types.TextEdit]:
        """Return edits that give the buffer this text, and keep its line ends and any BOM."""
        old = self._buffer.text
        new = (_BOM if old.startswith(_BOM) else "") + self._with_own_line_ends(text)
        lines = split_lines(f"{old}\r\n")
        whole = types.Range(types.Position(0, 0), self._position(len(lines), lines[-1]))
        return [] if new == old else [types.TextEdit(whole, new)]

    def completions(self, cursor: Cursor, completions: Completions) -> list[types.CompletionItem]:
        start = self._position(cursor.line, cursor.text[: completions.start])
        following = cursor.text[cursor.column - 1 : cursor.column]

        def edit(text: str) -> types.TextEdit:
            # The editor has closed the bracket that the author opened.
            closer = following if following in ")]" and text.endswith(following) else ""
            end = self._position(cursor.line, cursor.before + closer)
            return types.TextEdit(types.Range(start, end), text)

        return [
            types.CompletionItem(
                text,
                kind=_COMPLETION_KINDS[kind],
                detail=detail or None,
                sort_text=f"{at:06}",
                text_edit=edit(text),
            )
            for at, (text, detail, kind) in enumerate(completions.choices)
        ]

    def hover(self, hover: Hover) -> types.Hover:
        text = "\n".join(hover.lines)
        content = types.MarkupContent(types.MarkupKind.PlainText, text)
        if self._editor.hover_format == types.MarkupKind.Markdown:
            # A fence keeps columns straight, and keeps an author's text from being read as markup.
            fence = "```" + max(re.findall("`+", text), key=len, default="")
            content = types.MarkupContent(
                types.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}"
            )
        return types.Hover(content, self.range(hover.span))

    def tokens(self, highlights: Iterable[Highlight]) -> types.SemanticTokens:
        """Return five numbers for each, which place it relative to the one before."""
        data: list[int] = []
        line = column = 1
        for span, kind in highlights:
            column = column if span.line == line else 1
            skipped = _line(span.source, span.line)[column - 1 : span.column - 1]
            data += span.line - line, self._units(skipped), self._units(span.text)
            data += _TOKEN_NUMBERS[kind], 0
            line, column = span.start
        return types.SemanticTokens(data)

    def outline(
        self, symbols: Iterable[Symbol]
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        if self._editor.nested_symbols:
            return list(map(self._nested, symbols))
        return list(self._flat(symbols, None))

    def _flat(
        self, symbols: Iterable[Symbol], container: str | None
    ) -> Iterator[types.SymbolInformation]:
        for symbol in symbols:
            yield types.SymbolInformation(
                self.location(symbol.whole),
                symbol.name,
                self._kind(symbol),
                container_name=container,
            )
            yield from self._flat(symbol.children, symbol.name)

    def _kind(self, symbol: Symbol) -> types.SymbolKind:
        kind = _SYMBOL_KINDS[symbol.kind]
        is_known = self._editor.any_symbol_kind or kind <= _LAST_ORIGINAL_SYMBOL_KIND
        return kind if is_known else types.SymbolKind.Field

    def _nested(self, symbol: Symbol) -> types.DocumentSymbol:
        return types.DocumentSymbol(
            name=symbol.name,
            detail=symbol.detail,
            kind=self._kind(symbol),
            range=self.range(symbol.whole),
            selection_range=self.range(symbol.label),
            children=[self._nested(child) for child in symbol.children],
        )

    def _uri(self, name: str) -> str:
        return self._buffer.uri if name == self._buffer.name else self._workspace.uri(name)

    def _position(self, line: int, before: str) -> types.Position:
        return types.Position(line - 1, self._units(before))

    def _units(self, text: str) -> int:
        # pygls counts a character at a time.
        return len(text) if text.isascii() else self._codec.client_num_units(text)

    def _with_own_line_ends(self, text: str) -> str:
        line_end = LINE_END.search(self._buffer.text)
        return text.replace("\n", line_end[0]) if line_end else text


def _line(source: Source, number: int) -> str:
    return source.lines[number - 1] if number <= len(source.lines) else ""
