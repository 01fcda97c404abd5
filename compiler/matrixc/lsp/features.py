"""A handler for each message of the protocol that matrixc answers."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from matrixc.core.diagnostics import Fix
from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.ide import Analysis, Cursor, Edit
from matrixc.lsp.capabilities import Capabilities
from matrixc.lsp.server import Server
from matrixc.lsp.translate import LEGEND, Translator
from matrixc.lsp.workspace import Buffer, local_path
from matrixc.project.edit import formatted
from matrixc.project.find import CARDS, SHEET
from matrixc.project.settings import SETTINGS

server = Server()
_QUICK_FIX, _REFACTOR = types.CodeActionKind.QuickFix, types.CodeActionKind.Refactor
_WATCHED = (SHEET, CARDS, f"{SETTINGS}*", ".{png,jpg,jpeg,svg,md,ttf,otf,PNG,JPG,JPEG,SVG,TTF,OTF}")


def serve() -> int:
    """Answer on standard input and output until the editor leaves, and give the exit code."""
    logging.getLogger("pygls.protocol.json_rpc").addFilter(is_no_refusal)
    # pygls closes the stream that it is given, and the command line still needs its own.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return 0 if server.protocol.was_shut_down else 1


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    server.editor = Capabilities.of(params.capabilities)
    if not server.editor.code_actions:
        # The specification allows these options only for an editor that takes code actions.
        del server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]
    note_folders(params)


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def note_folders(params: types.InitializeParams | types.DidChangeWorkspaceFoldersParams) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()]
    if isinstance(params, types.InitializeParams) and not uris and server.workspace.root_uri:
        uris = [server.workspace.root_uri]
    server.files.folders = list(filter(None, map(local_path, uris)))
    server.check_soon()


@server.feature(types.INITIALIZED)
def watch_files(params: types.InitializedParams) -> None:
    if server.editor.watches_files:
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        watchers = [types.FileSystemWatcher(f"**/*{ending}") for ending in _WATCHED]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        server.client_register_capability(
            types.RegistrationParams([types.Registration(method, method, options)])
        )


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    server.files.forget_listings()
    server.take(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    server.take(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.drop(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def disk_changed(
    params: types.DidSaveTextDocumentParams | types.DidChangeWatchedFilesParams,
) -> None:
    server.files.forget_listings()
    server.check_soon()


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" ", "[", "("])
)
def complete(params: types.CompletionParams) -> types.CompletionList:
    analysis, cursor, translator = _at(params.text_document, params.position)
    completions = analysis.complete(cursor)
    # Maneuvers are free text, and a list after every space would get in their way.
    is_unasked = params.context is not None and params.context.trigger_character is not None
    items = (
        translator.completions(cursor, completions)
        if completions.is_certain or not is_unasked
        else []
    )
    # What is replaced can grow with the next key, so the editor must ask again.
    return types.CompletionList(is_incomplete=bool(items), items=items)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    analysis, cursor, translator = _at(params.text_document, params.position)
    found = analysis.hover(cursor)
    return translator.hover(found) if found else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    analysis, cursor, translator = _at(params.text_document, params.position)
    mention = analysis.mention(cursor)
    return translator.location(mention.definition) if mention else None


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    analysis, cursor, translator = _at(params.text_document, params.position)
    mention = analysis.mention(cursor)
    if mention is None:
        return []
    defined = [mention.definition] if params.context.include_declaration else []
    return [translator.location(span) for span in (*defined, *mention.uses)]


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
    analysis, cursor, translator = _at(params.text_document, params.position)
    with _refusing():
        _require_own(params.text_document)
        span = analysis.renameable(cursor)
    return translator.range(span) if span else None


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    server.files.forget_listings()
    analysis, cursor, translator = _at(params.text_document, params.position)
    with _refusing():
        _require_own(params.text_document)
        edits = analysis.rename(cursor, params.new_name)
    return translator.changes(edits) if edits else None


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(
    params: types.DocumentSymbolParams,
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    buffer = _buffer(params.text_document)
    return server.translator(buffer).outline(server.analysis(buffer).outline())


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
    buffer = _buffer(params.text_document)
    return server.translator(buffer).tokens(server.analysis(buffer).highlights())


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def format_file(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    buffer = _buffer(params.text_document)
    if server.files.is_bundled(buffer.name):
        return None
    with _refusing():
        text = formatted(buffer.file)
    return None if text is None else server.translator(buffer).replacement(text)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[_QUICK_FIX, _REFACTOR]),
)
def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    buffer, kinds = _buffer(params.text_document), params.context.only or [_QUICK_FIX, _REFACTOR]
    if not server.editor.code_actions or server.files.is_bundled(buffer.name):
        return []
    first, last = params.range.start.line + 1, params.range.end.line + 1
    analysis, cursor, translator = _at(params.text_document, params.range.start)

    def action(fix: Fix, kind: types.CodeActionKind, **more: Any) -> types.CodeAction:
        edit = translator.changes([Edit(fix.span, fix.replacement)])
        return types.CodeAction(title=fix.title, kind=kind, edit=edit, **more)

    actions = [
        action(
            fix,
            _QUICK_FIX,
            diagnostics=[translator.diagnostic(found)],
            is_preferred=(fix is found.fix and server.editor.preferred_actions) or None,
        )
        for found in server.diagnostics(buffer)
        if _QUICK_FIX in kinds and found.span.line <= last and first <= found.span.end_line
        for fix in found.fixes
    ]
    additions = analysis.additions(cursor) if _REFACTOR in kinds else []
    return actions + [action(fix, _REFACTOR) for fix in additions]


def _buffer(document: types.TextDocumentIdentifier) -> Buffer:
    """Return an open file. One that the editor has not opened is empty."""
    return server.files.buffers.get(document.uri) or Buffer(document.uri, "", 0, "")


def _at(
    document: types.TextDocumentIdentifier, position: types.Position
) -> tuple[Analysis, Cursor, Translator]:
    buffer = _buffer(document)
    translator = server.translator(buffer)
    return server.analysis(buffer), translator.cursor(position), translator


def _require_own(document: types.TextDocumentIdentifier) -> None:
    if server.files.is_bundled(_buffer(document).name):
        raise UsageError("this file is part of matrixc", "copy it into your own folder first")


def is_no_refusal(record: logging.LogRecord) -> bool:
    """Keep refusals out of the log, where pygls would show the editor a traceback."""
    error = record.exc_info and record.exc_info[1]
    out_of_turn = types.ErrorCodes.InvalidRequest, types.ErrorCodes.ServerNotInitialized
    return getattr(error, "code", None) not in (types.LSPErrorCodes.RequestFailed, *out_of_turn)


@contextmanager
def _refusing() -> Iterator[None]:
    """Turn our errors into failed requests, whose message the editor shows to the author."""
    try:
        yield
    except MatrixcError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
