// The editor's side of the language server. The client library lacks quick fixes, semantic tokens
// and renaming across files, so those are here.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { hoverTooltips, LSPClient } from "@codemirror/lsp-client";
import { type Extension, Text } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { colour, colours } from "./colours";
import { completion } from "./completion";
import type { Desk } from "./desk";
import { ask } from "./dialog";
import { element, sentence, withCode } from "./dom";
import type { Editor } from "./editor";
import { suffixOf } from "./names";
import { complain, notify } from "./notices";
import { type Python, Refusal } from "./python";

const ROOT = "file:///game";
const SEVERITIES = ["error", "error", "warning", "info", "hint"] as const;
/** What the server calls the maneuver of a row that it adds. */
const UNNAMED = "Nothing happens";
const CAPABILITIES: lsp.ClientCapabilities = {
  textDocument: {
    publishDiagnostics: { versionSupport: true },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor"] } },
    },
  },
};

const uriOf = (path: string) => `${ROOT}/${path.split("/").map(encodeURIComponent).join("/")}`;
const pathOf = (uri: string) => decodeURIComponent(uri.slice(ROOT.length + 1));

export class Language {
  private readonly client = new LSPClient({
    rootUri: ROOT,
    // Python may still be on its way over a slow line. A hang is the worker's to notice.
    timeout: 3_600_000,
    sanitizeHTML(html) {
      const { textContent } = new DOMParser().parseFromString(html, "text/html").body;
      return element("div", {}, textContent.trimEnd()).outerHTML;
    },
    extensions: [{ clientCapabilities: CAPABILITIES }, hoverTooltips()],
    notificationHandlers: {
      "textDocument/publishDiagnostics": (_, params) => this.published(params),
    },
  });
  private receiver: ((message: string) => void) | undefined;
  /** The server sends those of `matrixc.toml` only when they change. */
  private readonly latest = new Map<string, lsp.Diagnostic[]>();
  private problems: readonly Diagnostic[] = [];

  constructor(
    private readonly python: Python,
    private readonly desk: Desk,
    private readonly editor: Editor,
    private readonly onProblems: (problems: readonly Diagnostic[]) => void,
  ) {}

  connect(): void {
    this.client.disconnect();
    this.client.connect({
      // A crash loses the message, and the worker's owner then connects again.
      send: (message) => void this.python.call("language.receive", [message]).catch(() => {}),
      subscribe: (receiver) => (this.receiver = receiver),
      unsubscribe: () => {},
    });
    this.client.initializing.then(() => this.opened());
  }

  hear(message: string): void {
    this.receiver?.(message);
  }

  extensionsFor(path: string): Extension {
    const command = (act: () => unknown) => () => {
      act();
      return true;
    };
    const plugin = this.client.plugin(uriOf(path), `matrixc-${suffixOf(path).slice(1)}`);
    // A page of the book is prose. The last file's completion may still look for its state here.
    if (suffixOf(path) === ".md") return [plugin, completion(async () => null)];
    return [
      plugin,
      colours,
      completion((params) => this.request("completion", params)),
      keymap.of([
        { key: "F2", run: command(() => this.rename()) },
        { key: "Shift-Alt-f", mac: "Shift-Cmd-f", run: command(() => this.format()) },
        { key: "Mod-.", run: command(() => this.fix()) },
      ]),
    ];
  }

  /** Tells the server that the open file, or any other, has changed. */
  sync(): void {
    this.client.sync();
    this.client.notification("workspace/didChangeWatchedFiles", { changes: [] });
  }

  /** Call when the editor has been given another file. */
  opened(): void {
    const path = this.desk.file?.path ?? "";
    const isSettings = suffixOf(path) === ".toml";
    if (isSettings && this.client.serverCapabilities) this.show(this.latest.get(path) ?? []);
  }

  async format(): Promise<void> {
    const options = { tabSize: 2, insertSpaces: true };
    try {
      const edits = await this.request<lsp.TextEdit[]>("formatting", { options });
      const { file } = this.desk;
      if (edits && file) this.editor.replace(file, edited(this.view.state.doc, edits));
      else notify("only a sheet or cards whose every line can be read can be formatted");
    } catch (error) {
      complain(error);
    }
  }

  async rename(): Promise<void> {
    const [{ doc }, position] = [this.view.state, this.position];
    try {
      const range = await this.request<lsp.Range>("prepareRename", { position });
      if (!range) throw new Refusal("put the cursor on a set's letter or a card's name first");
      const value = doc.sliceString(offset(doc, range.start), offset(doc, range.end));
      const question = { title: `Rename ${value}`, label: "New name", verb: "Rename", value };
      ask(question, async (newName) => {
        this.change(await this.request<lsp.WorkspaceEdit>("rename", { position, newName }));
      });
    } catch (error) {
      complain(error);
    }
  }

  async addRow(): Promise<void> {
    const range = { start: this.position, end: this.position };
    const context = { diagnostics: [], only: ["refactor"] };
    try {
      const [action] =
        (await this.request<lsp.CodeAction[]>("codeAction", { range, context })) ?? [];
      if (!action) throw new Refusal("put the cursor on the row that is to give up a roll");
      this.act(action);
    } catch (error) {
      complain(error);
    }
  }

  private get position(): lsp.Position {
    const { doc, selection } = this.view.state;
    const line = doc.lineAt(selection.main.head);
    return { line: line.number - 1, character: selection.main.head - line.from };
  }

  private get view(): EditorView {
    return this.editor.view;
  }

  private fix(): void {
    const { from, to } = this.view.state.doc.lineAt(this.view.state.selection.main.head);
    const here = this.problems.filter((each) => each.from <= to && from <= each.to);
    here.flatMap(({ actions }) => actions ?? [])[0]?.apply(this.view, from, to);
  }

  /** Asks about the open file, and gives up if that has changed by the time of the answer. */
  private async request<Answer>(method: string, params: object): Promise<Answer | null> {
    const { doc } = this.view.state;
    const textDocument = { uri: uriOf(this.desk.file?.path ?? "") };
    this.client.sync();
    const answer = await this.client
      .request<object, Answer>(`textDocument/${method}`, { textDocument, ...params })
      .catch((error) => Promise.reject(new Refusal(error.message)));
    if (doc !== this.view.state.doc) throw new DOMException("the text has changed", "AbortError");
    return answer;
  }

  private published({ uri, version, diagnostics }: lsp.PublishDiagnosticsParams): boolean {
    const path = pathOf(uri);
    this.latest.set(path, diagnostics);
    if (path !== this.desk.file?.path) return true;
    if (suffixOf(path) === ".toml") {
      this.show(diagnostics);
    } else if (version === this.client.workspace.getFile(uri)?.version) {
      this.show(diagnostics);
      this.decorate(diagnostics).catch(() => {}); // The next change asks again.
    }
    return true;
  }

  private async decorate(diagnostics: lsp.Diagnostic[]): Promise<void> {
    const end = { line: this.view.state.doc.lines, character: 0 };
    const whole = {
      range: { start: { line: 0, character: 0 }, end },
      context: { diagnostics: [], only: ["quickfix"] },
    };
    const [tokens, fixes] = await Promise.all([
      this.request<lsp.SemanticTokens>("semanticTokens/full", {}),
      diagnostics.length ? this.request<lsp.CodeAction[]>("codeAction", whole) : null,
    ]);
    const types = this.client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
    colour(this.view, tokens?.data ?? [], types ?? []);
    if (fixes?.length) this.show(diagnostics, fixes);
  }

  private show(diagnostics: lsp.Diagnostic[], fixes: lsp.CodeAction[] = []): void {
    const { doc } = this.view.state;
    const identity = (each?: lsp.Diagnostic) => JSON.stringify([each?.range, each?.message]);
    this.problems = diagnostics.map((found) => ({
      from: offset(doc, found.range.start),
      to: offset(doc, found.range.end),
      severity: SEVERITIES[found.severity ?? 0],
      message: String(found.message),
      renderMessage: () => worded(String(found.message)),
      actions: fixes
        .filter((fix) => identity(fix.diagnostics?.[0]) === identity(found))
        .map((fix) => ({
          name: sentence(fix.title)
            .replace(/`(.*?)`/g, "“$1”")
            .slice(0, -1),
          apply: () => doc === this.view.state.doc && this.act(fix),
        })),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, this.problems));
    this.onProblems(this.problems);
  }

  /** Makes a fix, and selects the name of any row that it adds, to be typed over. */
  private act({ edit }: lsp.CodeAction): void {
    const [{ doc }, [made]] = [this.view.state, Object.values(edit?.changes ?? {}).flat()];
    if (!edit || !made) return;
    const [from, to] = [offset(doc, made.range.start), offset(doc, made.range.end)];
    const at = made.newText.indexOf(UNNAMED);
    this.change(edit);
    if (at < 0 || doc.sliceString(from, to).includes(UNNAMED)) return;
    const selection = { anchor: from + at, head: from + at + UNNAMED.length };
    this.view.dispatch({ selection, scrollIntoView: true });
  }

  private change(edit: lsp.WorkspaceEdit | null): void {
    const changed = Object.entries(edit?.changes ?? {}).flatMap(([uri, edits]) => {
      const file = this.desk.text(pathOf(uri));
      if (file) this.editor.replace(file, edited(Text.of(file.content.split("\n")), edits));
      return file ?? [];
    });
    this.view.focus();
    if (changed.length > 1) notify(`changed ${changed.map(({ path }) => path).join(", ")}`);
  }
}

function worded(message: string): HTMLElement {
  const [first = "", ...rest] = message.split("\n");
  const lines = rest.map((line) =>
    element("span", {}, ...withCode(sentence(line.replace(/^help: /, "")))),
  );
  const lead = element("b", {}, ...withCode(sentence(first)));
  return element("span", { className: "worded" }, lead, ...lines);
}

function offset(doc: Text, { line, character }: lsp.Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

function edited(doc: Text, edits: lsp.TextEdit[]): string {
  const backwards = edits.toSorted(
    (a, b) => offset(doc, b.range.start) - offset(doc, a.range.start),
  );
  return backwards.reduce(
    (text, { range, newText }) =>
      text.slice(0, offset(doc, range.start)) + newText + text.slice(offset(doc, range.end)),
    doc.toString(),
  );
}
