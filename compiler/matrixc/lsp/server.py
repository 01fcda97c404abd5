"""The server: keeps track of what is open, and publishes diagnostics as it changes."""

import asyncio
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version

from lsprotocol import types
from pygls.exceptions import PyglsError
from pygls.lsp.server import LanguageServer

from matrixc.core.diagnostics import Diagnostic, in_reading_order
from matrixc.core.ide import Analysis
from matrixc.core.prose import counted
from matrixc.lsp.capabilities import Capabilities
from matrixc.lsp.protocol import Protocol
from matrixc.lsp.translate import Translator
from matrixc.lsp.workspace import Buffer, Workspace
from matrixc.matrix.ide import SheetAnalysis
from matrixc.project.load import check_game, load_files
from matrixc.project.pictures import load_artwork
from matrixc.project.project import Project
from matrixc.project.settings import Settings, is_settings

MOST_DIAGNOSTICS = 1000
# Keys that arrive while a large file is being checked are then taken together.
_PAUSE_SECONDS = 0.02


# The open files of a project are checked one after another, and can share the work.
_load = lru_cache(maxsize=4)(load_files)


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        # pygls applies a partial change to the wrong line after a form feed or a U+2028.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("matrixc", version("matrixc"), sync, protocol_cls=Protocol)
        self.files = Workspace()
        self.editor = Capabilities.of(types.ClientCapabilities())
        self._published: dict[str, tuple[Buffer, list[types.Diagnostic]]] = {}
        self._of_settings: dict[str, list[types.Diagnostic]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def analysis(self, buffer: Buffer) -> Analysis:
        if cards := buffer.file.holds_cards and self._project(buffer).cards:
            from matrixc.fight.ide import CardsAnalysis  # Sheets need not wait for it.

            return CardsAnalysis(buffer.file.cards, cards, self.files.is_bundled)
        sheet = buffer.file.sheet
        others = self._project(buffer).sheets
        linked = next((each for each in others if each.tree is sheet.tree), sheet)
        return SheetAnalysis(linked, others)

    def diagnostics(self, buffer: Buffer) -> list[Diagnostic]:
        project = replace(self._project(buffer), folders=self.files.folders)
        found = [*project.diagnostics, *load_artwork(project, buffer.name).diagnostics]
        return in_reading_order(each for each in found if each.path == buffer.name)

    def _project(self, buffer: Buffer) -> Project:
        return _load(tuple(self.files.read_with(buffer)))

    def translator(self, buffer: Buffer) -> Translator:
        return Translator(buffer, self.files, self.workspace.position_codec, self.editor)

    def take(self, uri: str) -> None:
        """Note the editor's latest text."""
        latest = self.workspace.get_text_document(uri)
        language = latest.language_id or ""
        buffer = Buffer(uri, language, latest.version or 0, latest.source)
        if buffer.path and is_settings(buffer.path):
            self.files.open_settings[uri] = buffer
        else:
            self.files.buffers[uri] = buffer
        self.files.follow_settings()
        self.check_soon()

    def drop(self, uri: str) -> None:
        self.files.buffers.pop(uri, None)
        self.files.open_settings.pop(uri, None)
        self._published.pop(uri, None)
        self._of_settings.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.check_soon()

    def check_soon(self) -> None:
        """Check every open file: a change in one can add or take away a name that another uses."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._check)

    def _check(self) -> None:
        if self.protocol.was_shut_down:
            return
        self.files.follow_settings()
        self._publish_settings()
        for buffer in self.files.buffers.values():
            try:
                self._publish(buffer)
            except Exception as error:  # One file's trouble must not cost the others their checks.
                self.report_server_error(error, PyglsError)

    def _publish_settings(self) -> None:
        """Publish the faults of each `matrixc.toml` that is open, or that governs an open file."""
        games: dict[Settings, Buffer] = {
            each.settings: each for each in self.files.buffers.values()
        }
        for opened in self.files.open_settings.values():
            if opened.path:
                games.setdefault(self.files.settings_of(opened.path.parent), opened)
        latest: dict[str, list[types.Diagnostic]] = {}
        for settings, buffer in games.items():
            if settings.path:
                entries = self._project(buffer).entries if buffer.settings is settings else []
                found = [
                    *check_game(settings, entries),
                    *load_artwork(Project(games=[settings])).diagnostics,
                ]
                found = [each for each in found if each.path == str(settings.path)]
                translate = self.translator(buffer).diagnostic
                latest[self.files.uri(str(settings.path))] = list(map(translate, found))
        for uri in self._of_settings.keys() | latest.keys():
            if self._of_settings.get(uri) != latest.get(uri):
                params = types.PublishDiagnosticsParams(uri, latest.get(uri, []))
                self.text_document_publish_diagnostics(params)
        self._of_settings = latest

    def _publish(self, buffer: Buffer) -> None:
        found = self.diagnostics(buffer)
        shown = list(map(self.translator(buffer).diagnostic, found[:MOST_DIAGNOSTICS]))
        if left := len(found) - len(shown):
            message = f"and {counted(left, 'more problem')}; `matrixc lint` lists them all"
            note = types.DiagnosticSeverity.Information
            shown.append(types.Diagnostic(shown[-1].range, message, note, source="matrixc"))
        earlier = self._published.get(buffer.uri)
        if earlier != (buffer, shown):
            self._published[buffer.uri] = buffer, shown
            checked = buffer.version if self.editor.diagnostic_versions else None
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(buffer.uri, shown, checked)
            )
            # Another file has changed what this one means, and an editor asks only after an edit.
            if earlier and earlier[0].text == buffer.text and self.editor.refreshes_tokens:
                self.workspace_semantic_tokens_refresh(None)
