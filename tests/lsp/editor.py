"""An editor for the tests: a real client, and its own arithmetic for positions and edits."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

CURSOR = "‸"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@asynccontextmanager
async def session(encoding="utf-16", *, env=None, capabilities=None, **initialize):
    command = [sys.executable, "-m", "matrixc", "lsp", "--stdio"]
    client = await ClientServerConfig(command, server_env=env).start()
    client.registered = []
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(
        lambda params: client.registered.extend(params.registrations)
    )
    client.refreshes = []
    client.feature(types.WORKSPACE_SEMANTIC_TOKENS_REFRESH)(
        lambda params: client.refreshes.append(params)
    )
    if capabilities is None:
        capabilities = client_capabilities("visual-studio-code")
        capabilities.general.position_encodings = [encoding]
    result = await client.initialize_session(types.InitializeParams(capabilities, **initialize))
    assert result.capabilities.position_encoding == encoding
    client.encoding = encoding
    client.legend = result.capabilities.semantic_tokens_provider.legend
    try:
        yield client
    finally:
        await client.shutdown_session()
        await client.stop()


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.files = client, folder, []
        client.messages.clear()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    async def open(self, name, text, language=""):
        """`name` is a file's, or a whole URI. A `‸` in the text is the cursor."""
        file = OpenFile(self.client, name if ":" in name else (self.folder / name).as_uri(), text)
        self.files.append(file)
        item = types.TextDocumentItem(file.uri, language, 1, file.text)
        await file.checked_after(
            self.client.text_document_did_open, types.DidOpenTextDocumentParams(item)
        )
        return file

    async def close(self, file):
        self.files.remove(file)
        await file.checked_after(
            self.client.text_document_did_close, types.DidCloseTextDocumentParams(file.id)
        )

    def seen(self, uri):
        """A file as the editor would show it, open or not."""
        for file in self.files:
            if file.uri == uri:
                return file
        with open(to_fs_path(uri), encoding="utf-8-sig", newline="") as saved:  # noqa: PTH123
            return OpenFile(self.client, uri, saved.read())

    def shown(self, location):
        """A location as its file's name, its line and the text there."""
        text = self.seen(location.uri).text_in(location.range)
        return _name(location.uri), location.range.start.line + 1, text

    def changed(self, edit):
        return {_name(uri): self.seen(uri).after(edits) for uri, edits in edit.changes.items()}


class OpenFile:
    def __init__(self, client, uri, text):
        self.client, self.uri, self.version = client, uri, 1
        self.id = types.TextDocumentIdentifier(uri)
        self._take(text)

    def _take(self, text):
        self.text = text.replace(CURSOR, "")
        *above, line = re.split(r"\r\n|\r|\n", text.partition(CURSOR)[0])
        codec, size = _UNITS[self.client.encoding]
        self.cursor = types.Position(len(above), len(line.encode(codec, "surrogatepass")) // size)

    async def checked_after(self, notify, params):
        self.client.diagnostics.pop(self.uri, None)
        notify(params)
        async with asyncio.timeout(60):
            while self.uri not in self.client.diagnostics:
                await asyncio.sleep(0.002)

    async def type(self, text):
        self._take(text)
        self.version += 1
        await self.checked_after(
            self.client.text_document_did_change,
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangeWholeDocument(self.text)],
            ),
        )

    @property
    def diagnostics(self):
        return list(self.client.diagnostics[self.uri])

    @property
    def codes(self):
        return [found.code for found in self.diagnostics]

    def offset(self, position):
        starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))]
        line = re.match(r"[^\r\n]*", self.text[starts[position.line] :])[0]
        codec, size = _UNITS[self.client.encoding]
        units = line.encode(codec, "surrogatepass")
        assert position.character * size <= len(units), "past the end of the line"
        before = units[: position.character * size].decode(codec, "surrogatepass")
        assert line.startswith(before), "inside a character"
        return starts[position.line] + len(before)

    def text_in(self, where):
        return self.text[self.offset(where.start) : self.offset(where.end)]

    def after(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = self.offset(edit.range.start), self.offset(edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    async def completions(self, trigger=None):
        """Each label, with the cursor's line as it would be after taking it."""
        context = trigger and types.CompletionContext(
            types.CompletionTriggerKind.TriggerCharacter, trigger
        )
        found = await self.client.text_document_completion_async(
            types.CompletionParams(self.id, self.cursor, context)
        )
        return {
            item.label: re.split(r"\r\n|\r|\n", self.after([item.text_edit]))[self.cursor.line]
            for item in found.items
        }

    async def hover(self):
        params = types.HoverParams(self.id, self.cursor)
        found = await self.client.text_document_hover_async(params)
        return found and found.contents.value.split("\n")[1:-1]

    async def definition(self):
        params = types.DefinitionParams(self.id, self.cursor)
        return await self.client.text_document_definition_async(params)

    async def references(self, declaration=True):
        params = types.ReferenceParams(types.ReferenceContext(declaration), self.id, self.cursor)
        return await self.client.text_document_references_async(params)

    async def prepare_rename(self):
        params = types.PrepareRenameParams(self.id, self.cursor)
        found = await self.client.text_document_prepare_rename_async(params)
        return found and self.text_in(found)

    async def rename(self, name):
        params = types.RenameParams(self.id, self.cursor, name)
        return await self.client.text_document_rename_async(params)

    async def outline(self):
        params = types.DocumentSymbolParams(self.id)
        return await self.client.text_document_document_symbol_async(params)

    async def tokens(self):
        """Each token's text and type. They must be in order, apart, and each within a line."""
        params = types.SemanticTokensParams(self.id)
        data = (await self.client.text_document_semantic_tokens_full_async(params)).data
        found, start, end = [], types.Position(0, 0), types.Position(0, 0)
        for at in range(0, len(data), 5):
            down, across, length, kind, modifiers = data[at : at + 5]
            assert min(down, across) >= 0 and length > 0 and modifiers == 0
            start = types.Position(start.line + down, across + (0 if down else start.character))
            assert start >= end
            end = types.Position(start.line, start.character + length)
            text = self.text_in(types.Range(start, end))
            found.append((text, self.client.legend.token_types[kind]))
        return found

    async def formatted(self):
        params = types.DocumentFormattingParams(self.id, types.FormattingOptions(4, True))
        edits = await self.client.text_document_formatting_async(params)
        return None if edits is None else self.after(edits)

    async def fixes(self, where=None, kind="quickfix"):
        """Each title, with the text as it would be after taking it."""
        where = where or types.Range(self.cursor, self.cursor)
        params = types.CodeActionParams(self.id, where, types.CodeActionContext([], [kind]))
        actions = await self.client.text_document_code_action_async(params)
        return {action.title: self.after(action.edit.changes[self.uri]) for action in actions}


async def eventually(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.005)


def _name(uri):
    return unquote(uri.rpartition("/")[2])
