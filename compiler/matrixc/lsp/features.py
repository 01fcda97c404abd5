"""A handler for each message of the protocol that matrixc answers."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from matrixc.core.errors import MatrixcError, UsageError
from matrixc.core.ide import Analysis, Cursor, Edit
from matrixc.lsp.server import Server
from matrixc.lsp.translate import Translator
from matrixc.lsp.workspace import Buffer, local_path
from matrixc.project.edit import formatted
from matrixc.project.find import CARDS, SHEET

server = Server()


def serve() -> int:
    """Answer on standard input and output until the editor leaves, and give the exit code."""
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    # pygls closes the stream that it is given, and the command line still needs its own.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return 0 if server.was_shut_down else 1


@server.feature(types.INITIALIZE)
@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def note_folders(params: types.InitializeParams | types.DidChangeWorkspaceFoldersParams) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()]
    if isinstance(params, types.InitializeParams) and not uris and server.workspace.root_uri:
        uris = [server.workspace.root_uri]
    server.files.folders = list(filter(None, map(local_path, uris)))
    server.check_soon()


@server.feature(types.INITIALIZED)
def watch_files(params: types.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        watchers = [types.FileSystemWatcher(f"**/*{ending}") for ending in (SHEET, CARDS)]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        server.client_register_capability(
            types.RegistrationParams([types.Registration(method, method, options)])
        )


@server.feature(types.SHUTDOWN)
def shut_down(params: None) -> None:
    server.was_shut_down = True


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
    able = server.client_capabilities.text_document
    formats = (able and able.hover and able.hover.content_format) or ()
    markdown = types.MarkupKind.Markdown in formats
    return translator.hover(found, markdown=markdown) if found else None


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
def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    buffer = _buffer(params.text_document)
    return list(map(server.translator(buffer).symbol, server.analysis(buffer).outline()))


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
    types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
)
def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    buffer, kind = _buffer(params.text_document), types.CodeActionKind.QuickFix
    if kind not in (params.context.only or [kind]) or server.files.is_bundled(buffer.name):
        return []
    first, last = params.range.start.line + 1, params.range.end.line + 1
    translator = server.translator(buffer)
    return [
        types.CodeAction(
            title=found.fix.title,
            kind=kind,
            diagnostics=[translator.diagnostic(found)],
            is_preferred=True,
            edit=translator.changes([Edit(found.fix.span, found.fix.replacement)]),
        )
        for found in server.diagnostics(buffer)
        if found.fix and found.span.line <= last and first <= found.span.end_line
    ]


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


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """Keep refusals out of the log, where pygls would show the editor a traceback."""
    error = record.exc_info and record.exc_info[1]
    return getattr(error, "code", None) != types.LSPErrorCodes.RequestFailed


@contextmanager
def _refusing() -> Iterator[None]:
    """Turn our errors into failed requests, whose message the editor shows to the author."""
    try:
        yield
    except MatrixcError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
